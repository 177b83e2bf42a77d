"""Every bound member, with odd arguments.

For a longer run: python -m tests.hostile.test_fuzzing FIRST_SEED SEEDS ROUNDS
"""

import inspect
import json
import re
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

import emubrowser
from emubrowser.engine.bridge import Bridge
from hostobjects.idl.catalog import catalog, interface_named

HERE = Path(__file__).parent
GROUPS = 12
MARKUP = """<!doctype html><style>
@layer a; @import 'data:text/css,'; @namespace a 'b'; p { color: red; top: 0; & b { top: 0 } left: 0 }
@layer b { }
@media all { p { } } @supports (top: 0) { } @container (width > 0) { } @font-face { font-family: a }
@page { @top-left { } }
@keyframes a { to { top: 0 } } @property --a { syntax: '*'; inherits: false } @scope (p) { } @starting-style { }
@counter-style a { } @font-feature-values a { } @font-palette-values --a { } @position-try --a { } @view-transition { }
</style><p id=p class='a b' data-a=b style='top: 0'>text<b>😀</b></p><div></div><canvas></canvas>
<form><input type=radio name=r><input type=radio name=r><input type=number><input type=date><input type=file>
<select><optgroup><option>a<option>b</select><textarea>a</textarea></form><table><tr><td>a</table>
<svg viewBox='0 0 9 9'><path d='M0 0L1 1' transform='scale(2)'/><polygon points='0 0 1 1'/>
<text x='1 2' rotate=1>a</text></svg>"""


@contextmanager
def leaks():
    """Python's own exceptions on their way to a script. It would take a TypeError among them for one that we raise."""
    found, describe, note_fault = set(), Bridge._describe, Bridge.note_fault

    def note(bridge, error):
        last = traceback.extract_tb(error.__traceback__)[-1]
        found.add(f"{last.filename}:{last.lineno}: {type(error).__name__}: {ascii(str(error))[:80]}")
        note_fault(bridge, error)

    def describe_and_check(bridge, error):
        frames = traceback.extract_tb(error.__traceback__) if isinstance(error, TypeError) else []
        if frames and "raise" not in frames[-1].line and not str(error).startswith(("Illegal inv", "Failed to")):
            note(bridge, error)
        return describe(bridge, error)

    with patch.object(Bridge, "_describe", describe_and_check), patch.object(Bridge, "note_fault", note):
        yield found


def interface_names(profile):
    listed = catalog()["globals"].items()
    return sorted(name for name, (_, where, only) in listed if only in (None, profile) and where != "worker")


def keywords(name):
    source = inspect.getsource(inspect.getmodule(interface_named(catalog()["globals"][name][0])))
    return sorted({"a", *re.findall(r'"([-\w/:]{1,30})"', source)})


def fuzz(names, seed, rounds, profile="chrome"):
    """The leaks, and the interfaces that had no instance to try."""
    tags = {namespace: sorted(names.keys() - {"*"}) for namespace, names in catalog()["tags"].items()}
    script = f"""const TAGS = {json.dumps(tags)}; {(HERE / "fuzz_samples.js").read_text()}
    const fuzz = {(HERE / "fuzz.js").read_text()}
    const {{ log }} = console;
    onload = () => document.querySelector('#p') &&
      fuzz({json.dumps({name: keywords(name) for name in names})}, {seed}, {rounds})
      .then(unreached => log(['unreached', ...unreached].join(' ')), error => log('failed ' + error + error.stack));"""
    options = {
        "profile": profile,
        "inject": [script],
        "frames": False,
        "timeout": 300,
        "on_request": lambda request: False,
    }
    with leaks() as found:
        snapshot = emubrowser.render_html(MARKUP, "https://fuzz.invalid/", **options)
    assert snapshot.tree is not None
    ends = [each.text.split() for each in snapshot.report.console if each.text.startswith(("unreached", "failed "))]
    assert ends and ends[0][0] == "unreached", f"{ends} {snapshot.report.ended}"
    return found, ends[0][1:]


@pytest.mark.parametrize("group", range(GROUPS))
def test_no_member_crashes_or_leaks_a_python_exception(group):
    names = interface_names("chrome")[group::GROUPS]
    found, unreached = fuzz(names, seed=group + 1, rounds=6)
    assert found == set()
    assert len(unreached) < len(names) / 4


if __name__ == "__main__":
    first, count, rounds = map(int, sys.argv[1:])
    reported, missed = set(), set()
    for seed in range(first, first + count):
        profile = "ie7" if seed // GROUPS % 3 == 2 else "chrome"
        try:
            found, unreached = fuzz(interface_names(profile)[seed % GROUPS :: GROUPS], seed, rounds, profile)
        except Exception:
            found, unreached = {traceback.format_exc(limit=-1).splitlines()[-1]}, []
        for leak in found - reported:
            print(f"seed {seed}: {leak}", flush=True)
        reported |= found
        missed.update(unreached if profile == "chrome" else ())
    print("No instance of:", *sorted(missed))
