"""The examples in the user's manual run."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = ["batch.md", "cli.md", "library.md", "limits.md", "output.md", "pages.md"]
if find_spec("scrapy"):
    PAGES.append("scrapy.md")
EXAMPLES = [
    pytest.param(language, code, id=f"{page}-{number}")
    for page in PAGES
    for number, (language, code) in enumerate(
        re.findall(r"^```(sh|python)\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    )
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_example_runs_and_prints_something(language, code):
    command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    result = subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout or result.stderr
