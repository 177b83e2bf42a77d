"""Read a member's annotations as Web IDL types."""

from __future__ import annotations

import builtins
import sys
import types
import typing
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from hostobjects.idl import PlatformObject, Promise, ScriptObject, Undefined
from hostobjects.idl.catalog import catalog, interface_named

Kind = Literal[
    "void", "any", "string", "enum", "boolean", "integer", "float", "bytes", "object", "callback", "promise",
    "interface", "sequence", "record", "dictionary", "union", "current", "newTarget",
]  # fmt: skip


class IdlType(NamedTuple):
    kind: Kind
    nullable: bool = False
    marker: str = ""
    """Which string or number type."""
    detail: Any = None
    """The class of an interface or dictionary, the values of an enumeration, or the inner types."""


class _Unimported:
    """Stands for a class that a module names only for type checkers, so that reading it imports nothing."""


ANY = IdlType("any")
_SIMPLE: dict[object, Kind] = {
    None: "void", type(None): "void", str: "string", bool: "boolean", int: "integer", float: "float", bytes: "bytes",
    ScriptObject: "object", Promise: "promise",
}  # fmt: skip
_KINDS_BY_MARKER: dict[str, Kind] = {"callback": "callback", "current": "current", "newTarget": "newTarget"}
_WRAPPERS = frozenset(["readonly", "writable", "unforgeable"])


class _Names(dict[str, object]):
    def __init__(self, module: str) -> None:
        self.module = vars(sys.modules[module])

    def __missing__(self, name: str) -> object:
        for names in self.module, vars(builtins):
            if name in names:
                return names[name]
        return _unimported(name)


@cache
def _unimported(name: str) -> type:
    return type(name, (_Unimported,), {})


@cache
def read_annotation(annotation: object, module: str) -> IdlType:
    return idl_type(eval(annotation, {}, _Names(module)) if isinstance(annotation, str) else annotation)


@cache
def idl_type(annotation: Any) -> IdlType:
    if annotation in _SIMPLE:
        return IdlType(_SIMPLE[annotation])
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        inner, marker = idl_type(arguments[0]), next((each for each in arguments[1:] if each not in _WRAPPERS), "")
        return IdlType(_KINDS_BY_MARKER[marker]) if marker in _KINDS_BY_MARKER else inner._replace(marker=marker)
    if origin is Literal:
        return IdlType("enum", detail=arguments)
    if origin in (typing.Union, types.UnionType):
        return _union(arguments)
    if origin in (typing.Required, typing.NotRequired):
        return idl_type(arguments[0])
    if origin in (list, Sequence):
        return IdlType("sequence", detail=idl_type(arguments[0]))
    if origin is dict:
        return IdlType("record", detail=tuple(map(idl_type, arguments)))
    if typing.is_typeddict(annotation):
        return IdlType("dictionary", detail=annotation)
    if isinstance(annotation, type) and _is_interface(annotation):
        return IdlType("interface", detail=annotation)
    return ANY


def _is_interface(cls: type) -> bool:
    return issubclass(cls, PlatformObject) or (issubclass(cls, _Unimported) and cls.__name__ in catalog()["interfaces"])


def _union(arguments: tuple[Any, ...]) -> IdlType:
    nullable = type(None) in arguments
    members = tuple(idl_type(each) for each in arguments if each not in (type(None), Undefined))
    if ANY in members:
        return ANY
    if Undefined in arguments:
        return IdlType("union", nullable, "undefined", members)
    return members[0]._replace(nullable=nullable) if len(members) == 1 else IdlType("union", nullable, detail=members)


def interface_class(idl: IdlType) -> type:
    cls: type = idl.detail
    return interface_named(cls.__name__) if issubclass(cls, _Unimported) else cls


@cache
def dictionary_members(cls: type) -> list[tuple[str, IdlType, bool]]:
    """(key, type, required) for each member of a TypedDict."""
    members = []
    for key, reference in cls.__annotations__.items():
        text = getattr(reference, "__forward_arg__", reference)
        module = getattr(reference, "__forward_module__", None) or cls.__module__
        # With postponed annotations, TypedDict does not see Required and NotRequired.
        declared = key in cls.__required_keys__ and not str(text).startswith("NotRequired[")  # type: ignore[attr-defined]
        members.append((key, read_annotation(text, module), declared or str(text).startswith("Required[")))
    return members
