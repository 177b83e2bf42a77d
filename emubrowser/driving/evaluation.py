"""A user's script, run in a page for its value."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any

from emubrowser.driving.waiting import run_until
from emubrowser.errors import ActionError, UsageError
from hostobjects.html.attached import attached
from hostobjects.idl import Thrown

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent
    from hostobjects.idl import ScriptObject
    from hostobjects.window.window import Window

_LONGEST_MESSAGE = 500
_ANONYMOUS_FUNCTION = re.compile(r"\s*(?:async\s+)?function\s*\(")
_MAY_BE_FUNCTION = re.compile(r"\s*(?:async\b|function\b|\(|[\w$]+\s*=>)")


def evaluate(agent: PageAgent, window: Window, script: str, argument: object) -> Any:
    if not isinstance(script, str):
        raise UsageError(f"the script must be text, not {script!r}")
    try:
        given = json.dumps(argument, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise UsageError(f"the script's argument must be JSON data: {error}") from None
    # In a block, the same `let` can be run again.
    source = f"({script.rstrip().rstrip(';')}\n)" if _ANONYMOUS_FUNCTION.match(script) else f"{{{script}\n}}"
    results, failures = list[str](), list[object]()
    try:
        value = agent.run_user_script(window, source, window.url)
        attached(window, _finisher).call(
            value, given if _MAY_BE_FUNCTION.match(script) else None, results.append, failures.append
        )
    except Thrown as thrown:
        failures.append(thrown.value)
    agent.run_microtasks()
    if not run_until(agent, lambda: bool(results or failures or window.is_closed)):
        raise ActionError("the script's promise never settled")
    if failures:
        raise ActionError(f"the script threw {window.realm.describe_error(failures[0])[0][:_LONGEST_MESSAGE]}")
    try:
        return json.loads(results[0]) if results else None
    except RecursionError:
        raise ActionError("the script's value is nested too deeply") from None


def _finisher(window: Window) -> ScriptObject:
    intrinsics = map(window.realm.intrinsic, ("JSON", "Array", "Set", "Error", "Node"))
    return window.realm.glue("emubrowser.driving", "evaluation.js").call(*intrinsics)  # type: ignore[return-value]
