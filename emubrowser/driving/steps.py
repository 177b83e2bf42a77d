"""Actions as plain data, so that a command line, a JSON request or a crawl's login can hold them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from emubrowser.errors import UsageError

MOST_PAGES = 100
"""That are turned, unless the caller says otherwise."""


class StepKind(NamedTuple):
    method: str
    """Of Page."""
    metavar: str
    help: str

    @property
    def arity(self) -> int:
        return 1 + self.metavar.count("=") if self.metavar else 0


STEP_KINDS = {
    "click": StepKind("click", "TARGET", "click the element that this CSS selector or XPath finds"),
    "dblclick": StepKind("dblclick", "TARGET", "click an element twice"),
    "hover": StepKind("hover", "TARGET", "move the mouse over an element"),
    "fill": StepKind("fill", "TARGET=TEXT", "replace the text of a field"),
    "select": StepKind("select", "TARGET=OPTION", "choose from a menu, by value or label"),
    "check": StepKind("check", "TARGET", "tick a checkbox or a radio button"),
    "uncheck": StepKind("uncheck", "TARGET", "clear a checkbox"),
    "type": StepKind("type", "TARGET=TEXT", "type text into a field, key by key"),
    "press": StepKind("press", "TARGET=KEY", "press a key, such as Enter or Control+a, in an element"),
    "submit": StepKind("submit", "TARGET", "submit this form, or the form of this field"),
    "search": StepKind("search", "TERM", "submit a term to the page's search form"),
    "scroll": StepKind("scroll", "TARGET", "scroll to an element, or to 'top' or 'bottom'"),
    "exec": StepKind("evaluate", "JS", "run a script in the page"),
    "until": StepKind("wait_for", "TARGET", "run the page until an element is there"),
    "pause": StepKind("wait", "SECONDS", "run the page for this many seconds of its own time"),
    "goto": StepKind("goto", "URL", "go to a URL, which may be relative"),
    "back": StepKind("back", "", "go back in the history"),
}

_TARGET_TOKEN = re.compile(r"""\\.|"[^"]*"|'[^']*'|[][()=]""", re.DOTALL)
_ENGINE_PREFIX = re.compile("(?:css|xpath)=|")


@dataclass(frozen=True)
class Step:
    action: str
    """A key of STEP_KINDS."""
    arguments: tuple[str, ...] = field(default=(), repr=False)
    """They may hold a password."""

    def __post_init__(self) -> None:
        kind = _kind_of(self.action)
        if len(self.arguments) != kind.arity or not all(isinstance(each, str) for each in self.arguments):
            raise UsageError(f"the step {self.action} takes {kind.metavar or 'no argument'}")
        if self.action == "pause":
            seconds_from(self.arguments[0])

    @classmethod
    def parse(cls, action: str, text: str = "") -> Step:
        """From a flag's value: `Step.parse("fill", "input[name=q]=fund")`."""
        arity = _kind_of(action).arity
        return cls(action, _split_at_equals(text) if arity == 2 else (text,) if arity or text else ())


def steps_from(data: Iterable[object]) -> tuple[Step, ...]:
    """Each is a Step, a list such as `["fill", "#q", "fund"]`, or a mapping such as `{"fill": "#q=fund"}`."""
    if isinstance(data, str | bytes | Mapping) or not isinstance(data, Iterable):
        raise UsageError("steps must be a list")
    return tuple(_step_from(each, position) for position, each in enumerate(data, 1))


def seconds_from(value: float | str) -> float:
    try:
        if 0 <= (seconds := float(value)) < math.inf:
            return seconds
    except (TypeError, ValueError):
        pass
    raise UsageError(f"the time must be a number of seconds, 0 or more, not {value!r}")


def _step_from(data: object, position: int) -> Step:
    if isinstance(data, Step):
        return data
    if isinstance(data, Mapping) and len(data) == 1:
        [(action, value)] = data.items()
        data = [action, *value] if isinstance(value, list | tuple) else [action] if value is None else [action, value]
    if not isinstance(data, list | tuple) or not data or not isinstance(data[0], str):
        raise UsageError(f'step {position} must be like ["click", "#go"] or {{"click": "#go"}}')
    action, *arguments = (str(each) if type(each) in (int, float) else each for each in data)
    if len(arguments) == 1 and isinstance(arguments[0], str):
        return Step.parse(action, arguments[0])
    return Step(action, tuple(arguments))


def _kind_of(action: str) -> StepKind:
    if action not in STEP_KINDS:
        raise UsageError(f"there is no step called {action!r}; choose from {', '.join(STEP_KINDS)}")
    return STEP_KINDS[action]


def _split_at_equals(text: str) -> tuple[str, ...]:
    """At the first "=" that is not part of the target."""
    depth, prefix = 0, _ENGINE_PREFIX.match(text)
    for token in _TARGET_TOKEN.finditer(text, prefix.end() if prefix else 0):
        depth += (token[0] in ("[", "(")) - (token[0] in ("]", ")"))
        if token[0] == "=" and depth == 0:
            return text[: token.start()], text[token.end() :]
    return (text,)
