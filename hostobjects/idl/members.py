"""Decorators that declare what scripts see of a class. Undeclared methods and attributes stay private to Python.

`inner_html` appears as `innerHTML` (see `script_name`), and an upper-case integer in a class body is a constant.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

_ACRONYMS = frozenset(["cdata", "css", "html", "json", "ns", "uri", "url", "uuid", "xml"])


def script_name(python_name: str) -> str:
    first, *rest = python_name.rstrip("_").split("_")
    return first + "".join(word.upper() if word in _ACRONYMS else word.capitalize() for word in rest)


if TYPE_CHECKING:
    attribute = property
else:

    class attribute(property):
        """A property that scripts see. Its annotations give its type."""


def _mark(function: F, **marks: object) -> F:
    vars(function).setdefault("idl", {}).update(marks)
    return function


def marks_of(function: object) -> dict[str, Any]:
    return getattr(function, "idl", {})


def method(function: F) -> F:
    """An operation; under `@staticmethod` or `@classmethod`, a static one. Subclasses may override it undecorated."""
    return _mark(function, kind="method")


def static_attribute(function: F) -> F:
    """Under `@staticmethod`: a read-only attribute of the interface object."""
    return _mark(function, kind="getter")


def constructor(function: F) -> F:
    """What `new` calls: `__init__`, or a class method that returns the instance. It is not inherited."""
    return _mark(function, kind="constructor")


def named(name: str) -> Callable[[F], F]:
    """Give scripts this name, where `script_name` would not."""
    return lambda function: _mark(function, name=name)


def put_forwards(name: str) -> Callable[[F], F]:
    """On a getter: assigning to the attribute assigns to this attribute of its value."""
    return lambda function: _mark(function, put_forwards=name)


def replaceable(function: F) -> F:
    """On a getter: assigning to the attribute hides it behind a data property."""
    return _mark(function, replaceable=True)


def unforgeable(function: F) -> F:
    """The member is a fixed own property of each instance."""
    return _mark(function, unforgeable=True)


def unscopable(function: F) -> F:
    """Inline event handlers do not see the member as a variable."""
    return _mark(function, unscopable=True)


def same_object(getter: F) -> F:
    """On a getter: compute the value once per instance."""
    key = f"_{getter.__name__}_object"

    @wraps(getter)
    def cached(self: object, *injected: object) -> object:
        value = getattr(self, key, None)
        if value is None:
            setattr(self, key, value := getter(self, *injected))
        return value

    return cached  # type: ignore[return-value]


@dataclass(frozen=True)
class InterfaceOptions:
    """Special operations are found by name, on the class or a base:

    - `indexed_length()` and `indexed_item(index)`, which gives None or IndexError past the end;
      `set_indexed(index, value)`
    - `named_keys()` and `named_value(name)`, which gives UNDEFINED for none; `set_named(name, value)`,
      `delete_named(name)`
    - `iterated_pairs()`, a list of (key, value), for a pair iterator
    - `legacy_call(*arguments)`, where scripts may call the object itself
    """

    name: str
    tags: str = ""
    """The local names of the elements that get this class, between spaces; "*" for all others of the namespace."""
    namespace: Literal["html", "svg", "mathml"] = "html"
    exposed: Literal["window", "worker", "all", "none"] = "window"
    """The global objects that have the interface as a property."""
    aliases: str = ""
    profile: str | None = None
    """The only browser profile that has the interface."""
    iterable: bool = False
    """With indexed items: add `forEach`, `keys`, `values` and `entries`."""
    override_builtins: bool = False
    enumerable_names: bool = False
    falsy: bool = False
    """The object behaves as `document.all` does, in profiles that hide it."""
    locked: bool = False
    """Like `location`, the object keeps its prototype and the way that it becomes a primitive."""
    callback: bool = False
    """Scripts implement it, as with `NodeFilter`, so its interface object has constants but no prototype."""
    singleton: bool = False
    """A namespace such as `console`: the global property is an object that has the static members."""


INTERFACES: dict[type, InterfaceOptions] = {}


def interface(name: str | None = None, **options: Any) -> Callable[[C], C]:
    """Declare an interface; see InterfaceOptions. It also gets the members of those bases that are not interfaces.

    The catalog reads the options from the source, so they must be literals.
    """

    def declare(cls: C) -> C:
        INTERFACES[cls] = InterfaceOptions(name or cls.__name__, **options)
        return cls

    return declare


PARTIALS: dict[str, list[Partial]] = {}


class Partial:
    """Members that one module adds to interfaces defined elsewhere, as a spec's partial interface or mixin does.

    Each is a plain function whose first parameter is the instance. The setter of `inner_html` is `set_inner_html`.
    """

    def __init__(self, *interfaces: str, profile: str | None = None) -> None:
        self.profile = profile
        self.members: dict[str, Any] = {}
        self.factories: dict[str, Callable[..., Any]] = {}
        for name in interfaces:
            PARTIALS.setdefault(name, []).append(self)

    def method(self, function: F) -> F:
        self.members[function.__name__] = method(function)
        return function

    def static(self, function: F) -> F:
        self.members[function.__name__] = staticmethod(method(function))
        return function

    def getter(self, function: F) -> F:
        self.members[function.__name__] = attribute(function)
        return function

    def setter(self, function: F) -> F:
        name = function.__name__.removeprefix("set_")
        self.members[name] = self.members[name].setter(function)
        return function

    def factory(self, name: str) -> Callable[[F], F]:
        """A legacy factory function, such as `Image`: a global constructor that shares the interface's prototype."""

        def declare(function: F) -> F:
            self.factories[name] = function
            return function

        return declare

    def attributes(self, **attributes: property) -> None:
        self.members.update(attributes)

    def family(self, names: list[str], read: Callable[..., Any], write: Callable[..., Any]) -> None:
        """Many attributes served by `read(self, name)` and `write(self, name, value)`, and cheap to install."""
        self.members[f"family of {names[0]}"] = Family(names, read, write)


@dataclass(frozen=True)
class Family:
    names: list[str]
    read: Callable[..., Any]
    write: Callable[..., Any]
