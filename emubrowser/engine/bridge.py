"""Python's end of the bridge: the tables of one page, and the wire format of values.py."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from emubrowser.engine.runtime import Runtime
from emubrowser.engine.values import END_OF_LIST, THROW, ScriptValue, is_plain
from hostobjects.host import Agent, Navigable
from hostobjects.idl import UNDEFINED, PlatformObject, RangeError, Terminated, Thrown
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm


class Bridge:
    def __init__(self, runtime: Runtime, agent: Agent) -> None:
        self.runtime = runtime
        self.agent = agent
        self.box: list[object] = []
        """Wire values on their way: JavaScript's `take` pops one and `give` appends one."""
        self.objects: list[Any] = [None]
        self.held: dict[str, object] = {}
        self.functions: list[Callable[..., object]] = []
        self.tickets: dict[int, Any] = {}
        self._numbers = count(1)
        functions: dict[str, Callable[..., object]] = {
            "take": self.box.pop,
            "give": self.box.append,
            "stash": self._stash,
            "stashMore": self._stash_more,
            "pull": self._pull,
        }
        for name, function in functions.items():
            runtime.expose(name, function)

    def adopt(self, item: PlatformObject) -> int:
        """Give a host object its handle. Its wrapper is made when JavaScript first meets the handle."""
        if isinstance(item, GlobalScope):
            return item.realm.scope.handle  # its wrapper is its realm's global object
        return self.register(item)

    def register(self, item: PlatformObject) -> int:
        item.handle = handle = len(self.objects)
        self.objects.append(item)
        return handle

    def decode(self, wire: object, realm: Realm) -> Any:
        if type(wire) is not str or wire[:1] != "\x01":
            return wire
        tag = wire[1]
        if tag == "h":
            return self.objects[int(wire[2:])]
        if tag == "u":
            return UNDEFINED
        if tag == "s":
            return json.loads(wire[2:])
        value: Any = self.held.get(wire)
        if value is None:
            value = self.held[wire] = ScriptValue(realm, int(wire[2:]), tag)
            realms = realm.engine.realms
            if len(realms) > 1 and value.is_object and (home := realm.operate("home", value)) is not None:
                value.realm = realms[home]
        return value

    def unstash(self, ticket: int, realm: Realm) -> list[Any]:
        return [self.decode(wire, realm) for wire in self.tickets.pop(ticket)]

    def encode(self, value: Any, realm: Realm) -> object:
        kind = type(value)
        if value is None or kind is bool or kind is float:
            return value
        if isinstance(value, PlatformObject):
            return f"\x01h{value.handle or self.adopt(value)}"
        if isinstance(value, str):
            return (
                value if value[:1] != "\x01" and (value.isascii() or is_plain(value)) else "\x01s" + json.dumps(value)
            )
        if value is UNDEFINED:
            return "\x01u"
        if isinstance(value, ScriptValue):
            return f"\x01o{value.index}"
        if isinstance(value, int):
            return value if -0x80000000 <= value <= 0x7FFFFFFF else float(value)
        return self._encode_compound(value, realm)

    def _encode_compound(self, value: Any, realm: Realm) -> object:
        if isinstance(value, list | tuple):
            return self._encode_items("l", iter(value), realm)
        if isinstance(value, dict):
            return self._encode_items("d", chain.from_iterable(value.items()), realm)
        if isinstance(value, bytes | bytearray | memoryview):
            return f"\x01b{self._ticket(bytes(value))}"
        if isinstance(value, Thrown):
            return self.encode(value.value, realm)
        if isinstance(value, Exception):
            return self._encode_items("e", iter(self._describe(value)), realm)
        if Navigable in type(value).__mro__:
            return self.encode(realm.scope.view_of(value), realm)
        if callable(value):
            self.functions.append(value)
            return f"\x01p{len(self.functions) - 1}"
        raise NotImplementedError(f"scripts cannot be given a {type(value).__name__}")

    def _encode_items(self, tag: str, items: Iterator[object], realm: Realm) -> str:
        return f"\x01{tag}{self._ticket(iter([self.encode(item, realm) for item in items]))}"

    def _describe(self, error: Exception) -> tuple[str, str]:
        if isinstance(error, RecursionError):
            return "RangeError", "Maximum call stack size exceeded"
        if isinstance(error, TypeError | RangeError):
            return "TypeError" if isinstance(error, TypeError) else "RangeError", str(error)
        self.note_fault(error)
        return "Error", "internal error"

    def note_fault(self, error: Exception) -> None:
        """Put a fault of ours in the report. Scripts are told nothing of it."""
        frames = traceback.extract_tb(error.__traceback__)
        file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else ("", 0)
        self.agent.note_error(f"internal error in emubrowser: {error!r}", file, line, 0)

    def throw(self, error: BaseException, realm: Realm) -> str:
        """The wire value that makes a stub throw `error`. Nothing may be raised into the binding."""
        if isinstance(error, MemoryError):
            self.runtime.out_of_memory()
        elif isinstance(error, Terminated):
            self.runtime.terminate(error)
        self.box.append(None if self.runtime.termination else self.encode(error, realm))
        return THROW

    def _ticket(self, content: object) -> int:
        self.tickets[number := next(self._numbers)] = content
        return number

    def _stash(self, *wires: object) -> int:
        return self._ticket(list(wires))

    def _stash_more(self, ticket: int, wire: object) -> None:
        self.tickets[ticket].append(wire)

    def _pull(self, ticket: int) -> object:
        wire = next(self.tickets[ticket], END_OF_LIST)
        if wire is END_OF_LIST:
            del self.tickets[ticket]
        return wire
