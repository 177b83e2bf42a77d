"""What the states of an input's `type` do to its value. https://html.spec.whatwg.org/multipage/input.html"""

from __future__ import annotations

import re

from hostobjects import urls
from hostobjects.infra import WHITESPACE

TEXT_TYPES = frozenset(["text", "search", "tel", "url", "email", "password"])
DATE_TYPES = frozenset(["date", "month", "week", "time", "datetime-local"])
NUMERIC_TYPES = DATE_TYPES | {"number", "range"}
TYPED_TYPES = TEXT_TYPES | DATE_TYPES | {"number"}
"""Those that take `readonly`."""
BUTTON_TYPES = frozenset(["submit", "image", "reset", "button"])
CHECKABLE_TYPES = frozenset(["checkbox", "radio"])
VALUE_MODE_TYPES = TEXT_TYPES | NUMERIC_TYPES | {"color"}
"""Those whose value is state of their own. For the others, it is the attribute."""
ALL_TYPES = VALUE_MODE_TYPES | BUTTON_TYPES | CHECKABLE_TYPES | {"hidden", "file"}

_LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
_EMAIL = rf"[a-zA-Z0-9.!#$%&'*+/=?^_`{{|}}~-]+@{_LABEL}(?:\.{_LABEL})*"


def sanitize(value: str, type: str, attrs: dict[str, str]) -> str:
    """https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm"""
    if type in TEXT_TYPES:
        value = value.replace("\n", "").replace("\r", "")
        if type in ("url", "email"):
            return ",".join(each.strip(WHITESPACE) for each in values_in(value, type, attrs))
        return value
    if type == "color":
        return _hex_colour(value)
    from hostobjects.forms.ranges import SCALES, ValueRange

    if type == "range":
        return ValueRange(type, attrs).slider_value(value)
    if (number := SCALES[type].parse(value)) is None:
        return ""
    return SCALES[type].format(number) if type == "datetime-local" else value


def _hex_colour(value: str) -> str:
    from tinycss2.color3 import parse_color

    colour = parse_color(value)
    channels = colour[:3] if isinstance(colour, tuple) else (0, 0, 0)
    return "#" + "".join(f"{round(max(0, min(each, 1)) * 255):02x}" for each in channels)


def values_in(value: str, type: str, attrs: dict[str, str]) -> list[str]:
    return value.split(",") if type == "email" and "multiple" in attrs else [value]


def type_mismatch(values: list[str], type: str) -> str | None:
    """The message, if the values do not suit the type."""
    if type == "url" and urls.resolve(values[0]) is None:
        return "Please enter a URL."
    if type == "email" and not all(re.fullmatch(_EMAIL, each) for each in values):
        return "Please enter an email address."
    return None
