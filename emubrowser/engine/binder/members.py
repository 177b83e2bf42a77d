"""Collect what a class and its Partials declare into a description of one interface."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from inspect import CO_VARARGS, unwrap
from typing import Any, Literal, NamedTuple

from emubrowser.engine.binder.annotations import ANY, IdlType, read_annotation
from hostobjects.idl import UNDEFINED, attribute
from hostobjects.idl.catalog import partials_of
from hostobjects.idl.members import INTERFACES, Family, InterfaceOptions, marks_of, script_name

REQUIRED: Any = object()
_FIELD_WRAPPERS = ("Readonly[", "Writable[", "Unforgeable[")


class Parameter(NamedTuple):
    type: IdlType
    default: Any = REQUIRED
    variadic: bool = False


@dataclass(eq=False)
class Call:
    """One crossing into Python. `expression` is how the trampoline makes it, with `{}` for the arguments."""

    label: str
    receiver: type | None
    expression: str
    function: Any
    parameters: list[Parameter]
    result: IdlType
    role: Literal["getter", "setter", "method"] = "method"


@dataclass
class Member:
    name: str
    call: Call
    setter: Call | None = None
    marks: dict[str, Any] = field(default_factory=dict)


@dataclass
class Description:
    cls: type
    options: InterfaceOptions
    parent: type | None
    members: dict[str, Member] = field(default_factory=dict)
    statics: dict[str, Member] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    families: list[tuple[list[str], Call, Call]] = field(default_factory=list)
    factories: dict[str, Call] = field(default_factory=dict)
    special: dict[str, Call] = field(default_factory=dict)
    constructor: Call | None = None


@cache
def interface_of(cls: type) -> type:
    return next(base for base in cls.__mro__ if base in INTERFACES)


def bind_call(label: str, receiver: type | None, function: Any, expression: str = "function(self, {})") -> Call:
    """The function's first parameter is skipped if the expression supplies it, as `self` or `cls`."""
    source = unwrap(getattr(function, "__func__", function))
    code, annotations = source.__code__, source.__annotations__
    names = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(reversed(names), reversed(source.__defaults__ or ()), strict=False))

    def read(name: str) -> IdlType:
        return read_annotation(annotations[name], source.__module__) if name in annotations else ANY

    skipped = receiver is not None or names[:1] in (("self",), ("cls",))
    parameters = [Parameter(read(name), defaults.get(name, REQUIRED)) for name in names[skipped:]]
    if code.co_flags & CO_VARARGS:
        parameters.append(Parameter(read(code.co_varnames[code.co_argcount + code.co_kwonlyargcount]), variadic=True))
    return Call(label, receiver, expression, function, parameters, read("return"))


def describe(cls: type, profile: str) -> Description:
    parent = next((base for base in cls.__mro__[1:] if base in INTERFACES), None)
    description = Description(cls, INTERFACES[cls], parent)
    own = [base for base in reversed(cls.__mro__) if parent is None or not issubclass(parent, base)]
    for base in own:
        for member in _fields(cls, base):
            description.members[member.name] = member
        for key, value in vars(base).items():
            _add(description, key, value, in_class=True)
    for partial in partials_of(cls.__name__, profile):
        for key, value in partial.members.items():
            _add(description, key, value, in_class=False)
        for name, function in partial.factories.items():
            description.factories[name] = bind_call(name, None, function, "function({})")
    _add_special_operations(description, profile)
    if description.constructor is None and any(base.__name__ == "HTMLElement" for base in cls.__mro__):
        description.constructor = _html_constructor(cls)
    return description


def _fields(cls: type, base: type) -> Iterator[Member]:
    for key, text in vars(base).get("__annotations__", {}).items():
        if isinstance(text, str) and text.startswith(_FIELD_WRAPPERS):
            name, idl = script_name(key), read_annotation(text, base.__module__)
            member = Member(name, Call(name, cls, f"self.{key}", None, [], idl, "getter"))
            if text.startswith("Writable"):
                member.setter = Call(name, cls, f"self.{key} = {{}}", None, [Parameter(idl)], IdlType("void"), "setter")
            member.marks["unforgeable"] = text.startswith("Unforgeable")
            yield member


def _add(description: Description, key: str, value: Any, in_class: bool) -> None:
    cls = description.cls
    if isinstance(value, attribute):
        member = _attribute(cls, key, value, in_class)
        description.members[member.name] = member
    elif isinstance(value, Family):
        description.families.append((value.names, bind_call(key, cls, value.read), bind_call(key, cls, value.write)))
    elif key.isupper() and type(value) is int and key[0] != "_":
        description.constants[key] = value
    elif "kind" in (marks := marks_of(getattr(value, "__func__", value)) or marks_of(value)):
        name = marks.get("name") or script_name(key)
        if marks["kind"] == "constructor":
            description.constructor = call = bind_call(
                description.options.name, None, getattr(cls, key), "function({})"
            )
            call.function, call.result = cls if key == "__init__" else call.function, IdlType("interface", detail=cls)
        elif isinstance(value, staticmethod | classmethod):
            function = getattr(cls, key) if in_class else value.__func__
            description.statics[name] = Member(name, bind_call(name, None, function, "function({})"))
            description.statics[name].call.role = marks["kind"]
        elif key != "legacy_call":
            call = bind_call(name, cls, value, f"self.{key}({{}})" if in_class else "function(self, {})")
            description.members[name] = Member(name, call, marks=marks)


def _attribute(cls: type, key: str, value: property, in_class: bool) -> Member:
    marks = marks_of(value.fget)
    name = marks.get("name") or script_name(key)
    member = Member(name, bind_call(name, cls, value.fget), marks=marks)
    member.call.role = "getter"
    if in_class and not member.call.parameters:
        member.call.expression = f"self.{key}"
    if value.fset:
        member.setter = bind_call(name, cls, value.fset)
        member.setter.role, member.setter.result = "setter", IdlType("void")
        if in_class and len(member.setter.parameters) == 1:
            member.setter.expression = f"self.{key} = {{}}"
    return member


def _item(self: Any, index: float) -> object:
    try:
        item = self.indexed_item(int(index))
    except IndexError:
        return UNDEFINED
    return UNDEFINED if item is None and index >= self.indexed_length() else item


def _pair(self: Any, index: int) -> object:
    pairs = self.iterated_pairs()
    return pairs[index] if index < len(pairs) else None


def _names(self: Any) -> object:
    return list(dict.fromkeys(self.named_keys()))


_SPECIAL_OPERATIONS: list[tuple[str, str, Callable[..., object] | None]] = [
    ("length", "indexed_length", None), ("item", "indexed_item", _item), ("setItem", "set_indexed", None),
    ("names", "named_keys", _names), ("value", "named_value", None), ("setValue", "set_named", None),
    ("remove", "delete_named", None), ("pair", "iterated_pairs", _pair), ("call", "legacy_call", None),
]  # fmt: skip


def _add_special_operations(description: Description, profile: str) -> None:
    cls = description.cls
    for name, key, adapter in _SPECIAL_OPERATIONS:
        if adapter and hasattr(cls, key):
            description.special[name] = bind_call(key, cls, adapter)
        elif hasattr(cls, key):
            description.special[name] = bind_call(key, cls, getattr(cls, key), f"self.{key}({{}})")
    if "value" in description.special:
        description.special["value"].result = ANY
    for base in reversed(cls.__mro__) if description.special else ():
        for partial in partials_of(base.__name__, profile):
            if "legacy_call" in partial.members:
                description.special["call"] = bind_call("legacy_call", cls, partial.members["legacy_call"])


def _html_constructor(cls: type) -> Call:
    """https://html.spec.whatwg.org/multipage/dom.html#htmlconstructor"""

    def construct(window: Any, new_target: Any) -> object:
        from hostobjects.custom_elements.creation import construct_element

        return construct_element(window, cls, new_target)

    parameters = [Parameter(IdlType("current")), Parameter(IdlType("newTarget"))]
    return Call(cls.__name__, None, "function({})", construct, parameters, IdlType("interface", detail=cls))
