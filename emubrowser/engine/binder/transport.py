"""How each argument and result crosses. The common types skip the general wire format."""

from __future__ import annotations

from typing import Literal

from emubrowser.engine.binder.annotations import IdlType
from emubrowser.engine.binder.members import REQUIRED, Parameter

Transport = Literal["void", "text", "boolean", "number", "handle", "wire"]

_DIRECT: dict[str, Transport] = {
    "void": "void", "string": "text", "enum": "text", "boolean": "boolean", "integer": "number", "float": "number",
    "interface": "handle",
}  # fmt: skip


def is_passed(parameter: Parameter) -> bool:
    return parameter.type.kind not in ("current", "newTarget")


def argument_transport(parameter: Parameter) -> Transport:
    # Null stands for both a null and a missing argument, so they must mean the same.
    ambiguous = parameter.type.nullable and parameter.default is not REQUIRED and parameter.default is not None
    return "wire" if ambiguous or parameter.variadic else _DIRECT.get(parameter.type.kind, "wire")


def result_transport(idl: IdlType) -> Transport:
    transport = _DIRECT.get(idl.kind, "wire")
    if idl.kind == "union" and not idl.marker and all(each.kind == "interface" for each in idl.detail):
        return "handle"
    return "wire" if idl.nullable and transport in ("boolean", "number") else transport
