"""The flags that act on a page, kept in the order in which they were given."""

from __future__ import annotations

import argparse
from typing import Any

from emubrowser.driving.steps import STEP_KINDS, Step


class _AddStep(argparse.Action):
    def __call__(self, parser: object, namespace: argparse.Namespace, values: Any, option: str | None = None) -> None:
        setattr(namespace, self.dest, (*getattr(namespace, self.dest), Step.parse(self.const, values or "")))


def add_steps(parser: argparse.ArgumentParser, prefix: str = "", title: str = "steps, taken in order") -> None:
    """The result is `arguments.steps` or, with the prefix "login-", `arguments.login_steps`."""
    group = parser.add_argument_group(title)
    for name, kind in STEP_KINDS.items():
        group.add_argument(
            f"--{prefix}{name}",
            action=_AddStep,
            const=name,
            dest=prefix.replace("-", "_") + "steps",
            default=(),
            nargs=None if kind.arity else 0,
            metavar=kind.metavar or None,
            help=kind.help,
        )
