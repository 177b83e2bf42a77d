"""Generate the Python half of a call: check the receiver, finish the conversions, call, and encode the result."""

from __future__ import annotations

import typing
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from emubrowser.engine.binder.annotations import IdlType, interface_class
from emubrowser.engine.binder.conversions import NotInEnumeration, converter
from emubrowser.engine.binder.members import REQUIRED, Call, Parameter
from emubrowser.engine.binder.transport import argument_transport, result_transport
from emubrowser.engine.values import is_plain
from hostobjects.idl import UNDEFINED
from hostobjects.idl.members import script_name

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm

_TEMPLATE = """
def bind(realm):
    bridge, scope = realm.bridge, realm.scope
    objects, box, decode, encode = bridge.objects, bridge.box, bridge.decode, bridge.encode
    introduce, known = realm.installer.introduce, bridge.held.get
    pending, finish = bridge.agent.before_return, realm.engine.run_before_return
    def {name}({formals}):
        try:
            {body}
        except {ignored}:
            pass
        except BaseException as error:
            {failure}
    return {name}
"""
# For each transport: how a result is returned, and the value that tells the stub to look in the box.
_RESULTS = {
    "void": ([], "True"),
    "text": (["if r is None or r.isascii() or is_plain(r): return r", "box.append(encode(r, realm))", "return 0"], "0"),
    "boolean": (["return True if r else False"], "None"),
    "number": (["return r if -0x80000000 <= r <= 0x7FFFFFFF else float(r)"], "None"),
    "handle": (["return None if r is None else r.handle or introduce(r)"], "-1"),
    "wire": (["return encode(r, realm)"], ""),
}


@cache
def trampoline_maker(call: Call) -> Callable[[Realm], Callable[..., object]]:
    names: dict[str, Any] = {
        "function": call.function, "Receiver": call.receiver, "UNDEFINED": UNDEFINED, "is_plain": is_plain,
        "NotInEnumeration": NotInEnumeration, "camel_cased": _camel_cased,
    }  # fmt: skip
    formals, actuals, body = [], [], []
    if call.receiver:
        formals.append("handle")
        body += ["self = objects[handle]", "if not isinstance(self, Receiver): raise TypeError('Illegal invocation')"]
    for index, parameter in enumerate(call.parameters):
        name = f"a{index}"
        if parameter.type.kind == "current":
            actuals.append("scope")
            continue
        formals.append(name)
        actuals.append(f"*{name}" if parameter.variadic else name)
        body += _argument(call, parameter, name, names)
    expression = call.expression.format(", ".join(actuals))
    transport = result_transport(call.result)
    body.append(expression if transport == "void" else f"r = {expression}")
    if call.role != "getter":
        body.append("if pending: finish()")
    if _has_dictionary(call.result):
        body.append("r = camel_cased(r)")
    returns, boxed = _RESULTS[transport]
    thrown = "realm.throw(error)"
    source = _TEMPLATE.format(
        name="trampoline",
        formals=", ".join(formals),
        body="\n            ".join(body + returns),
        ignored="NotInEnumeration" if call.role == "setter" else "()",
        failure=f"box.append({thrown}); return {boxed}" if boxed else f"return {thrown}",
    )
    exec(compile(source, f"<binding of {call.label}>", "exec"), names)
    return typing.cast("Callable[[Realm], Callable[..., object]]", names["bind"])


def _argument(call: Call, parameter: Parameter, name: str, names: dict[str, Any]) -> list[str]:
    idl, transport = parameter.type, argument_transport(parameter)
    names[f"convert_{name}"], names[f"default_{name}"] = converter(idl), parameter.default
    convert = f"convert_{name}(realm, {name})"
    if parameter.variadic:
        values = f"[convert_{name}(realm, each) for each in bridge.unstash({name}, realm)]"
        return [f"{name} = {values} if {name} else ()"]
    if transport == "wire":
        names[f"exact_{name}"] = _needs_no_conversion(idl)
        value = name if idl.kind == "any" else f"{name} if type({name}) in exact_{name} else {convert}"
        default = "" if parameter.default is REQUIRED else f"default_{name} if {name} is UNDEFINED else "
        decoded = f"if type({name}) is str: {name} = known({name}) or decode({name}, realm)"
        return [decoded, f"{name} = {default}{value}"]
    lines = []
    if transport == "text":
        lines.append(f"if type({name}) is not str: {name} = bridge.unstash({name}, realm)[0]")
    if transport == "handle":
        names[f"class_{name}"] = cls = interface_class(idl)
        problem = f"Failed to execute '{call.label}': an argument is not of type '{cls.__name__}'."
        lines += [f"{name} = objects[{name}]", f"if not isinstance({name}, class_{name}): raise TypeError({problem!r})"]
    elif idl.kind == "integer" and idl.marker in ("", "unsignedLong"):
        lines.append(f"if type({name}) is not int or {name} < 0: {name} = {convert}")
    elif transport == "number" or idl.kind == "enum" or idl.marker not in ("", "nullToEmpty"):
        lines.append(f"{name} = {convert}")
    if parameter.default is REQUIRED and not idl.nullable:
        return lines
    missing = "pass" if parameter.default is REQUIRED else f"{name} = default_{name}"
    return [f"if {name} is None: {missing}", "else:", *(f"    {line}" for line in lines or ["pass"])]


def _needs_no_conversion(idl: IdlType) -> set[type]:
    members = idl.detail if idl.kind == "union" else ()
    return {cls for cls, plain in ((str, IdlType("string")), (bool, IdlType("boolean"))) if plain in members}


def _has_dictionary(idl: IdlType) -> bool:
    return idl.kind == "dictionary" or (idl.kind == "sequence" and _has_dictionary(idl.detail))


def _camel_cased(value: Any) -> object:
    if isinstance(value, list):
        return [_camel_cased(item) for item in value]
    return value and {script_name(key): item for key, item in value.items()}
