"""Web IDL's types as Python annotations. The binder converts by them, so a host object holds only behaviour.

| Annotation | Web IDL |
| --- | --- |
| `str`, `USVString`, `ByteString`, `NullToEmpty` | the string types |
| `bool`, `int`, `float`, and the aliases below | boolean, long, unrestricted double, the other numbers |
| `Literal["a", "b"]` | an enumeration |
| `list[T]`, `dict[K, V]`, a `TypedDict` | sequence, record, dictionary (snake_case keys; absent if not given) |
| `bytes` | a copy of a BufferSource on the way in, an ArrayBuffer on the way out |
| an interface class, `A | B`, `A | None` | an interface, a union, a nullable type |
| `ScriptObject`, `Callback`, `object` | object, a callback function, any |
| a default value, `*args` | optional (undefined gives the default), variadic |
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Final, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from hostobjects.host import Realm

T = TypeVar("T")


class Undefined(enum.Enum):
    """JavaScript's `undefined`. None is `null`."""

    UNDEFINED = enum.auto()

    def __bool__(self) -> bool:
        return False


UNDEFINED: Final = Undefined.UNDEFINED


class PlatformObject:
    """The base of everything that scripts can hold. Its wrapper is made on first use and keeps its identity."""

    handle = 0


class ScriptObject(Protocol):
    """A JavaScript object, symbol or BigInt. One value is always the same Python object.

    Arguments and results are None, UNDEFINED, bool, int, float, str, PlatformObject or ScriptObject. An argument may
    also be a list, tuple, dict, bytes, Promise, exception or Python function. What scripts throw raises `Thrown`.
    """

    realm: Realm
    is_callable: bool

    def call(self, *arguments: object, this: object = UNDEFINED) -> object: ...
    def construct(self, *arguments: object) -> object: ...
    def get(self, key: object) -> object: ...
    def set(self, key: object, value: object) -> None: ...


class Promise(Protocol):
    """Made by `Realm.promise`. A member that returns one rejects it instead of throwing."""

    def resolve(self, value: object = UNDEFINED) -> None: ...
    def reject(self, reason: object) -> None: ...
    def then(self, fulfilled: Callable[[object], object], rejected: Callable[[object], object]) -> None: ...


class Thrown(Exception):
    """A JavaScript exception passing through Python. Raise it to throw any value."""

    def __init__(self, value: object) -> None:
        self.value = value


class RangeError(Exception):
    """Thrown to scripts as a RangeError, as Python's TypeError is thrown as a TypeError."""


class Terminated(BaseException):
    """A limit ends the page. Scripts cannot catch it, and host objects must not."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(message)
        self.limit = limit


# Each marker names one of the binder's conversions.
USVString: TypeAlias = Annotated[str, "usvString"]
ByteString: TypeAlias = Annotated[str, "byteString"]
NullToEmpty: TypeAlias = Annotated[str, "nullToEmpty"]
Short: TypeAlias = Annotated[int, "short"]
UnsignedShort: TypeAlias = Annotated[int, "unsignedShort"]
ClampedUnsignedShort: TypeAlias = Annotated[int, "clampedUnsignedShort"]
Long: TypeAlias = int
UnsignedLong: TypeAlias = Annotated[int, "unsignedLong"]
LongLong: TypeAlias = Annotated[int, "longLong"]
ClampedLongLong: TypeAlias = Annotated[int, "clampedLongLong"]
EnforcedUnsignedLongLong: TypeAlias = Annotated[int, "enforcedUnsignedLongLong"]
Double: TypeAlias = Annotated[float, "double"]
Callback: TypeAlias = Annotated[ScriptObject, "callback"]

Readonly: TypeAlias = Annotated[T, "readonly"]
"""In a class body, `bubbles: Readonly[bool]` shows a plain Python attribute to scripts."""
Writable: TypeAlias = Annotated[T, "writable"]
Unforgeable: TypeAlias = Annotated[T, "unforgeable"]
"""Read-only, and an own property of each instance."""

Current: TypeAlias = Annotated[T, "current"]
"""A parameter that scripts do not pass: `scope: Current[Window]` receives the global object of the running member."""
NewTarget: TypeAlias = Annotated[ScriptObject, "newTarget"]
"""A constructor's parameter that scripts do not pass: `new.target`."""
