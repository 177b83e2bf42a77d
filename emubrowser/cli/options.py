"""Flags, derived from the fields of Settings so that each option is defined once."""

from __future__ import annotations

import argparse
from dataclasses import Field, fields
from types import UnionType
from typing import Any, Literal, NoReturn, get_args, get_origin, get_type_hints

from emubrowser.cli.streams import write_stdout
from emubrowser.errors import UsageError
from emubrowser.settings import Settings, describe_size


class ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")

    def print_help(self, file: object = None) -> None:
        write_stdout(self.format_help())

    def parse(self, argv: list[str]) -> argparse.Namespace:
        """Names only a mistyped flag, since what follows it may be a password."""
        arguments, extra = self.parse_known_args(argv)
        if flags := [word.partition("=")[0] for word in extra if word.startswith("-")]:
            self.error(f"there is no option {flags[0]}")
        if extra:
            self.error("too many arguments; quote a value that has spaces")
        return arguments


def add_settings(parser: argparse.ArgumentParser, without: tuple[str, ...] = ()) -> None:
    add_options(parser, "browser settings", Settings, without)


def add_options(parser: argparse.ArgumentParser, title: str, options: type, without: tuple[str, ...] = ()) -> None:
    group = parser.add_argument_group(title)
    annotations = get_type_hints(options)
    for field in fields(options):
        if "help" not in field.metadata or field.name in without:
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
    return Settings(**{name: value for name, value in vars(arguments).items() if name in Settings.__dataclass_fields__})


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
    return {"type": str if metavar == "SIZE" else annotation, "metavar": metavar}


def _default_note(field: Field[Any]) -> str:
    default: Any = field.default
    if not default or default is True:
        return ""
    if field.metadata["metavar"] == "SIZE":
        default = describe_size(default)
    return f" (default: {default:g})" if isinstance(default, float) else f" (default: {default})"
