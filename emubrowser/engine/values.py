"""How values cross between Python and JavaScript.

The binding carries null, booleans, numbers and well-formed strings. Anything else travels as U+0001, a tag and a
payload: `u` undefined, `h` a host object's handle, `o` `f` `y` `n` the index of a held object, function, symbol or
BigInt, `s` a string as JSON, `l` `d` `e` `b` the ticket of a list, dictionary, error or buffer, `p` a Python function,
and `!` "throw the value in the box". Python never holds a JavaScript object, so no collector can free one from the
wrong thread.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hostobjects.idl import UNDEFINED

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm

THROW = "\x01!"
END_OF_LIST = "\x01"


class ScriptValue:
    """A value in the engine's table of held values. Implements `hostobjects.idl.ScriptObject`."""

    __slots__ = ("index", "is_callable", "is_object", "realm")

    def __init__(self, realm: Realm, index: int, tag: str) -> None:
        self.realm = realm
        self.index = index
        self.is_callable = tag == "f"
        self.is_object = tag in "of"

    def call(self, *arguments: object, this: object = UNDEFINED) -> object:
        return self.realm.call(self.index, this, arguments)

    def construct(self, *arguments: object) -> object:
        return self.realm.call("construct", None, (self, *arguments))

    def get(self, key: object) -> object:
        return self.realm.operate("get", self, key)

    def set(self, key: object, value: object) -> None:
        self.realm.operate("set", self, key, value)


class PromiseValue(ScriptValue):
    """Implements `hostobjects.idl.Promise`. Its two settling functions are held just before it."""

    __slots__ = ()

    def resolve(self, value: object = UNDEFINED) -> None:
        self.realm.operate(self.index - 2, value)

    def reject(self, reason: object) -> None:
        self.realm.operate(self.index - 1, reason)

    def then(self, fulfilled: Callable[[object], object], rejected: Callable[[object], object]) -> None:
        self.realm.operate("then", self, fulfilled, rejected)


def is_plain(text: str) -> bool:
    """Whether the binding can carry a string that is not ASCII: it cannot if there is a lone surrogate."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
