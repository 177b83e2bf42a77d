"""Convert what scripts pass to what a member declares. https://webidl.spec.whatwg.org/#js-type-mapping"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from emubrowser.engine.binder.annotations import IdlType, dictionary_members, interface_class
from emubrowser.engine.values import ScriptValue
from hostobjects.idl import UNDEFINED, PlatformObject
from hostobjects.idl.members import script_name
from hostobjects.infra import scalar_values

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm

Converter = Callable[["Realm", Any], Any]

_INTEGER_RANGES = {
    "": (-(2**31), 2**31), "unsignedLong": (0, 2**32), "short": (-(2**15), 2**15), "unsignedShort": (0, 2**16),
    "longLong": (-(2**63), 2**63), "clampedLongLong": (-(2**53), 2**53), "clampedUnsignedShort": (0, 2**16),
    "enforcedUnsignedLongLong": (0, 2**53),
}  # fmt: skip


class NotInEnumeration(TypeError):
    """Setters ignore it, and everything else throws it."""


@cache
def converter(idl: IdlType) -> Converter:
    convert = partial(_BY_KIND.get(idl.kind, _any), idl)
    if not idl.nullable or idl.marker == "undefined":
        return convert
    return lambda realm, value: None if value is None or value is UNDEFINED else convert(realm, value)


def _is_object(value: object) -> bool:
    return isinstance(value, PlatformObject) or (isinstance(value, ScriptValue) and value.is_object)


def _any(idl: IdlType, realm: Realm, value: Any) -> Any:
    return value


def _string(idl: IdlType, realm: Realm, value: Any) -> str:
    if value is None and idl.marker == "nullToEmpty":
        return ""
    text: str = value if type(value) is str else str(value) if type(value) is int else realm.operate("string", value)
    if idl.marker == "byteString" and not text.isascii() and max(text) > "\xff":
        raise TypeError("String contains non ISO-8859-1 code point.")
    return scalar_values(text) if idl.marker == "usvString" else text


def _enumeration(idl: IdlType, realm: Realm, value: Any) -> str:
    if (text := _string(idl, realm, value)) not in idl.detail:
        raise NotInEnumeration(f"The provided value '{text}' is not a valid enum value.")
    return text


def _boolean(idl: IdlType, realm: Realm, value: Any) -> bool:
    return _is_object(value) or (bool(value) and value == value)


def _float(idl: IdlType, realm: Realm, value: Any) -> float:
    number = float(value if isinstance(value, int | float) else realm.operate("number", value))
    if idl.marker == "double" and not math.isfinite(number):
        raise TypeError("The provided double value is non-finite.")
    return number


def _integer(idl: IdlType, realm: Realm, value: Any) -> int:
    low, high = _INTEGER_RANGES[idl.marker]
    if type(value) is int and low <= value < high:
        return value
    number = _float(idl, realm, value)
    if idl.marker.startswith("enforced") and not low - 1 < number < high:
        raise TypeError("The provided value is outside the range of its type.")
    if idl.marker.startswith("clamped") and not math.isnan(number):
        return round(min(max(number, low), high - 1))
    return (int(number) - low) % (high - low) + low if math.isfinite(number) else 0


def _bytes(idl: IdlType, realm: Realm, value: Any) -> bytes:
    if (data := realm.read_bytes(value)) is None:
        raise TypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.")
    return data


def _object(idl: IdlType, realm: Realm, value: Any) -> Any:
    if not _is_object(value):
        raise TypeError("The provided value is not an object.")
    return value


def _callback(idl: IdlType, realm: Realm, value: Any) -> ScriptValue:
    if not isinstance(value, ScriptValue) or not value.is_callable:
        raise TypeError("The provided callback is not a function.")
    return value


def _promise(idl: IdlType, realm: Realm, value: Any) -> Any:
    return realm.resolved(value)


def _interface(idl: IdlType, realm: Realm, value: Any) -> Any:
    if not isinstance(value, interface_class(idl)):
        raise TypeError(f"The provided value is not of type '{idl.detail.__name__}'.")
    return value


def _items(idl: IdlType, realm: Realm, value: Any) -> list[Any] | None:
    if not _is_object(value) or (ticket := realm.operate("sequence", value)) is None:
        return None
    convert = converter(idl.detail)
    return [convert(realm, item) for item in realm.bridge.unstash(ticket, realm)]


def _sequence(idl: IdlType, realm: Realm, value: Any) -> list[Any]:
    if (items := _items(idl, realm, value)) is None:
        raise TypeError("The provided value cannot be converted to a sequence.")
    return items


def _record(idl: IdlType, realm: Realm, value: Any) -> dict[Any, Any]:
    key_type, value_type = idl.detail
    ticket = realm.operate(
        "record", _object(idl, realm, value), key_type.marker, value_type.kind == "string" and value_type.marker
    )
    flat = realm.bridge.unstash(ticket, realm)
    convert_key, convert_value = converter(key_type), converter(value_type)
    return {convert_key(realm, flat[i]): convert_value(realm, flat[i + 1]) for i in range(0, len(flat), 2)}


@cache
def _dictionary_plan(cls: type) -> tuple[str, list[tuple[str, Converter, bool]]]:
    members = dictionary_members(cls)
    names = " ".join(script_name(key) for key, _, _ in members)
    return names, [(key, converter(idl), required) for key, idl, required in members]


def _dictionary(idl: IdlType, realm: Realm, value: Any) -> dict[str, Any]:
    names, members = _dictionary_plan(idl.detail)
    if value is None or value is UNDEFINED:
        given = [UNDEFINED] * len(members)
    else:
        given = realm.bridge.unstash(realm.operate("members", _object(idl, realm, value), names), realm)
    result: dict[str, Any] = {}
    for (key, convert, required), item in zip(members, given, strict=False):
        if item is not UNDEFINED:
            result[key] = convert(realm, item)
        elif required:
            raise TypeError(f"Required member '{script_name(key)}' is undefined.")
    return result


@cache
def _union_plan(idl: IdlType) -> tuple[tuple[type, ...], dict[str, IdlType]]:
    classes = tuple(interface_class(each) for each in idl.detail if each.kind == "interface")
    return classes, {each.kind: each for each in idl.detail}


def _union(idl: IdlType, realm: Realm, value: Any) -> Any:
    classes, members = _union_plan(idl)
    if isinstance(value, classes) or (value is UNDEFINED and idl.marker) or (value is None and idl.nullable):
        return value
    order: tuple[str, ...] = ()
    if value is None or value is UNDEFINED:
        order = ("dictionary",)
    elif type(value) is bool:
        order = ("boolean",)
    elif isinstance(value, int | float):
        order = ("float", "integer")
    elif _is_object(value):
        if "bytes" in members and (data := realm.read_bytes(value)) is not None:
            return data
        if "callback" in members and getattr(value, "is_callable", False):
            return value
        if "sequence" in members and (items := _items(members["sequence"], realm, value)) is not None:
            return items
        order = ("dictionary", "record", "object", "promise")
    for kind in (*order, "string", "enum", "float", "integer", "boolean"):
        if kind in members:
            return _BY_KIND[kind](members[kind], realm, value)
    raise TypeError("The provided value is not of any of the allowed types.")


_BY_KIND: dict[str, Callable[[IdlType, Realm, Any], Any]] = {
    "string": _string, "enum": _enumeration, "boolean": _boolean, "integer": _integer, "float": _float, "bytes": _bytes,
    "object": _object, "callback": _callback, "promise": _promise, "interface": _interface, "sequence": _sequence,
    "record": _record, "dictionary": _dictionary, "union": _union,
}  # fmt: skip
