"""https://www.w3.org/TR/1999/REC-xpath-19991116/#corelib"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from hostobjects.dom.element import AttributeName
from hostobjects.dom.lookup import element_by_id, in_tree_order
from hostobjects.dom.namespaces import XML
from hostobjects.infra import ascii_lower, split_on_whitespace, utf16_length, utf16_slice
from hostobjects.xpath.axes import AXES
from hostobjects.xpath.paths import CONTEXT, ROOT
from hostobjects.xpath.values import Expression, Item, Value, name_of, string_value, to_number, to_string

_WORD = re.compile(r"[^ \t\r\n]+")


class _Function(NamedTuple):
    result: type
    parameters: tuple[type, ...]
    apply: Callable[..., Any]
    default: Expression | None = None
    """For the last parameter."""


def _name(nodes: list[Item]) -> AttributeName:
    return name_of(nodes[0]) if nodes else AttributeName(None, None, "")


def _by_id(roots: list[Item], ids: Value) -> list[Item]:
    text = " ".join(map(string_value, ids)) if isinstance(ids, list) else to_string(ids)
    return in_tree_order(filter(None, [element_by_id(roots[0], each) for each in split_on_whitespace(text)]))


def _has_language(context: list[Item], wanted: str) -> bool:
    for item in AXES["ancestor-or-self"](context[0]):
        for attribute in AXES["attribute"](item):
            if name_of(attribute)[::2] == (XML, "lang"):
                return f"{ascii_lower(attribute.value)}-".startswith(f"{ascii_lower(wanted)}-")
    return False


def _whole(rounding: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(rounding(number), number) if math.isfinite(number) else number


_round = _whole(lambda number: math.floor(number) + (number % 1 >= 0.5))


def _substring(text: str, start: float, length: float | None) -> str:
    start = _round(start)
    end = math.inf if length is None else start + _round(length)
    limit = 2 * len(text) + 1
    if not (start < end and start < limit and end > 1):
        return ""
    return utf16_slice(text, int(max(start, 1)) - 1, int(min(end, limit)) - 1)


def _translate(text: str, old: str, new: str) -> str:
    return text.translate({ord(each): new[index : index + 1] for index, each in reversed(list(enumerate(old)))})


_FUNCTIONS = {
    "count": _Function(float, (list,), lambda nodes: float(len(nodes))),
    "id": _Function(list, (list, object), _by_id),
    "local-name": _Function(str, (list,), lambda nodes: _name(nodes).local_name, CONTEXT),
    "namespace-uri": _Function(str, (list,), lambda nodes: _name(nodes).namespace or "", CONTEXT),
    "name": _Function(str, (list,), lambda nodes: _name(nodes).qualified, CONTEXT),
    "string": _Function(str, (str,), str, CONTEXT),
    "concat": _Function(str, (str, str), lambda *parts: "".join(parts)),
    "starts-with": _Function(bool, (str, str), str.startswith),
    "contains": _Function(bool, (str, str), str.__contains__),
    "substring-before": _Function(str, (str, str), lambda text, part: text[: max(text.find(part), 0)]),
    "substring-after": _Function(str, (str, str), lambda text, part: text.partition(part)[2] if part else text),
    "substring": _Function(str, (str, float, float), _substring, Expression(lambda *context: None, float)),
    "string-length": _Function(float, (str,), lambda text: float(utf16_length(text)), CONTEXT),
    "normalize-space": _Function(str, (str,), lambda text: " ".join(_WORD.findall(text)), CONTEXT),
    "translate": _Function(str, (str, str, str), _translate),
    "boolean": _Function(bool, (bool,), bool),
    "not": _Function(bool, (bool,), lambda value: not value),
    "true": _Function(bool, (), lambda: True),
    "false": _Function(bool, (), lambda: False),
    "lang": _Function(bool, (list, str), _has_language),
    "number": _Function(float, (float,), float, CONTEXT),
    "sum": _Function(float, (list,), lambda nodes: sum((to_number([node]) for node in nodes), 0.0)),
    "floor": _Function(float, (float,), _whole(math.floor)),
    "ceiling": _Function(float, (float,), _whole(math.ceil)),
    "round": _Function(float, (float,), _round),
}
_HIDDEN_ARGUMENTS = {"id": [ROOT], "lang": [CONTEXT]}
_POSITIONS = {
    "position": Expression(lambda item, position, size: float(position), float, uses_position=True),
    "last": Expression(lambda item, position, size: float(size), float, uses_position=True),
}


def call(name: str, arguments: list[Expression]) -> Expression | None:
    """None if no function has this name and takes that many arguments."""
    if name not in _FUNCTIONS:
        return None if arguments else _POSITIONS.get(name)
    result, parameters, apply, default = _FUNCTIONS[name]
    arguments = _HIDDEN_ARGUMENTS.get(name, []) + arguments
    if default is not None and len(arguments) == len(parameters) - 1:
        arguments.append(default)
    if name == "concat":
        parameters += (str,) * (len(arguments) - len(parameters))
    if len(arguments) != len(parameters):
        return None
    converted = [argument.to(wanted) for argument, wanted in zip(arguments, parameters, strict=True)]
    uses_position = any(argument.uses_position for argument in arguments)
    return Expression(lambda *context: apply(*[each(*context) for each in converted]), result, uses_position)
