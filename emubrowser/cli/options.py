"""Flags, derived from the fields of Settings so that each option is defined once."""

from __future__ import annotations

import argparse
import re
from dataclasses import Field, fields
from types import UnionType
from typing import Any, Literal, NoReturn, get_args, get_origin, get_type_hints

from emubrowser.errors import UsageError
from emubrowser.settings import Settings

_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}


class ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("browser settings")
    annotations = get_type_hints(Settings)
    for field in fields(Settings):
        if "help" not in field.metadata:
            continue
        prefix = "--no-" if field.default is True else "--"
        group.add_argument(
            field.metadata["flag"] or prefix + field.name.replace("_", "-"),
            dest=field.name,
            default=argparse.SUPPRESS,
            help=(field.metadata["help"] + _default_note(field)).replace("%", "%%"),
            **_how_to_parse(field, annotations[field.name]),
        )


def settings_from(arguments: argparse.Namespace) -> Settings:
    given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in vars(arguments).items()
        if name in Settings.__dataclass_fields__
    }
    return Settings(**given)


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,20}(?:\.\d+)?) ?(?:([kmgt])i?)?b?", text.strip().lower())
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size, such as 4096, 64KB or 1.5GB")
    return int(float(match[1]) * _UNITS[match[2] or ""])


def _how_to_parse(field: Field[Any], annotation: Any) -> dict[str, Any]:
    if annotation is bool:
        return {"action": "store_false" if field.default else "store_true"}
    if isinstance(annotation, UnionType):
        annotation = get_args(annotation)[0]
    if get_origin(annotation) is Literal:
        return {"choices": get_args(annotation)}
    metavar = field.metadata["metavar"]
    if get_origin(annotation) is tuple:
        return {"action": "append", "metavar": metavar}
    return {"type": parse_size if metavar == "SIZE" else annotation, "metavar": metavar}


def _default_note(field: Field[Any]) -> str:
    default: Any = field.default
    if not default or default is True:
        return ""
    if field.metadata["metavar"] == "SIZE" and default % _UNITS["m"] == 0:
        default = f"{default // _UNITS['m']}MB"
    return f" (default: {default:g})" if isinstance(default, float) else f" (default: {default})"
