"""The examples in docs/crawl.md run, with a site on loopback in the place of example.com."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "crawl.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "code"), re.findall(r"^```(sh|python)\n(.*?)^```", MANUAL, re.S | re.M), ids=lambda text: text[:6]
)
def test_example_runs_and_reaches_the_site(site, tmp_path, monkeypatch, capsys, language, code):
    site.link({"/": "a search"})
    site.pages["/"] += "<form action=/search><input name=q></form>"
    site.pages["/login"] = "<form method=post action=/a><input id=user><input type=password id=password><button id=go>"
    code = code.replace("https://example.com", site.origin)
    if language == "python":
        exec(code, {})
        assert capsys.readouterr().out
    else:
        monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
        subprocess.run(["sh", "-ec", code], cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert {"/", "/a", "/search"} <= set(site.asked)
