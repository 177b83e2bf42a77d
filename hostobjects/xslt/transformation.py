"""Markup in, markup out. Departure: `xsl:import`, `xsl:include` and `document()` load nothing, and so fail."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

_PROGRAM = os.path.join(os.path.dirname(__file__), "program.py")
_LONGEST_RESULT = 32 << 20
_TEXT_PAGE = (
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">\n'
    '<html xmlns="http://www.w3.org/1999/xhtml">\n<head><title/></head>\n<body>\n<pre>{}</pre>\n</body>\n</html>\n'
)


class Output(NamedTuple):
    method: str
    text: str

    def as_document(self) -> tuple[str, str]:
        """A content type and markup."""
        if self.method == "text":
            return "application/xhtml+xml", _TEXT_PAGE.format(self.text.replace("&", "&amp;").replace("<", "&lt;"))
        return "text/html" if self.method == "html" else "application/xml", self.text


def transform(
    stylesheet: str, source: str, parameters: dict[str, str], default_method: str, complain: Callable[[str], object]
) -> Output | None:
    """None, after a complaint, if the stylesheet is faulty or takes too much time or memory."""
    job = json.dumps([stylesheet, source, parameters, default_method]).encode()
    run = subprocess.run([sys.executable, "-P", _PROGRAM], input=job, capture_output=True, check=False)
    if len(run.stdout) > _LONGEST_RESULT:
        reason = f"its result is larger than {_LONGEST_RESULT >> 20} MB"
    elif run.returncode < 0:
        reason = "it took too much time or memory"
    elif run.returncode:
        reason = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    else:
        return Output(*json.loads(run.stdout))
    complain(f"the XSLT stylesheet failed: {reason}")
    return None
