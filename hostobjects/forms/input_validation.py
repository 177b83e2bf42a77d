"""An input's constraints. https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints

`tooLong`, `tooShort` and `badInput` follow only from a user's typing, so they are never set.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from hostobjects.forms import radio
from hostobjects.forms.control import Problems
from hostobjects.forms.input_types import NUMERIC_TYPES, TEXT_TYPES, type_mismatch, values_in
from hostobjects.idl import ScriptObject, Thrown

if TYPE_CHECKING:
    from hostobjects.forms.input import HTMLInputElement


def _missing_value(input: HTMLInputElement) -> str | None:
    if input.type == "radio":
        is_missing = input.name and not radio.checked_in_group(input) and any(e.required for e in radio.group_of(input))
        return "Please select one of these options." if is_missing else None
    if not input.is_required:
        return None
    if input.type == "checkbox":
        return None if input.checkedness else "Please check this box if you want to proceed."
    if input.type == "file":
        return None if input.value else "Please select a file."
    return None if input.value or not input.is_mutable else "Please fill out this field."


def _breaks_pattern(input: HTMLInputElement, values: list[str]) -> bool:
    """The pattern is in JavaScript's dialect, so the engine matches it."""
    document = input.node_document
    if "pattern" not in input.attrs or (agent := document.world.agent) is None:
        return False
    regexp = (document.window or agent.caller).realm.intrinsic("RegExp")
    try:
        regexp.construct(input.pattern, "v")  # alone first: "a)(b" is invalid, but would pass between brackets
        anchored = cast(ScriptObject, regexp.construct(f"^(?:{input.pattern})$", "v"))
        test = cast(ScriptObject, anchored.get("test"))
        return not all(test.call(each, this=anchored) for each in values if each)
    except Thrown:
        return False


def problems_of(input: HTMLInputElement) -> Problems:
    type, value = input.type, input.value
    found = {"value_missing": message} if (message := _missing_value(input)) else {}
    if value and type in TEXT_TYPES:
        values = values_in(value, type, input.attrs)
        if message := type_mismatch(values, type):
            found["type_mismatch"] = message
        if _breaks_pattern(input, values):
            found["pattern_mismatch"] = "Please match the requested format."
    elif value and type in NUMERIC_TYPES:
        from hostobjects.forms.ranges import ValueRange

        found |= ValueRange(type, input.attrs).problems(value)
    return found
