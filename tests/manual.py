"""The examples in the pages of docs/."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def examples_in(*pages):
    """As the parameters `language` and `code`."""
    return [
        pytest.param(language, code, id=f"{page}-{number}")
        for page in pages
        for number, (language, code) in enumerate(FENCE.findall((ROOT / "docs" / page).read_text("utf-8")))
        if language in ("sh", "python")
    ]


def run_example(language, code, folder):
    """What it printed."""
    command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    result = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    return result
