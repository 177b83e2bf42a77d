"""The program that runs one transformation: a JSON job on stdin, then [method, text] on stdout or a fault on stderr.

libxslt cannot be interrupted and opens whatever a stylesheet names, so it gets a process of its own, with little time
and memory, that can open neither files nor sockets.
"""

from __future__ import annotations

import json
import resource
import sys
from contextlib import suppress
from typing import Any

from lxml import etree

_XSL = "{http://www.w3.org/1999/XSL/Transform}"
_LIMITS = {resource.RLIMIT_NOFILE: 0, resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: 3, resource.RLIMIT_AS: 512 << 20}


def _transform(stylesheet: str, source: str, parameters: dict[str, str], default_method: str) -> tuple[str, str]:
    parser = etree.XMLParser(resolve_entities="internal", encoding="utf-8")  # type: ignore[arg-type]
    sheet, tree = (etree.fromstring(each.encode(errors="replace"), parser) for each in (stylesheet, source))
    outputs = sheet.findall(f"{_XSL}output")
    method = next((each.get("method", "") for each in reversed(outputs) if each.get("method")), default_method)
    if sheet.tag in (f"{_XSL}stylesheet", f"{_XSL}transform"):
        for output in outputs or [etree.SubElement(sheet, f"{_XSL}output")]:
            output.attrib.update({"encoding": "UTF-8", "omit-xml-declaration": "yes"})
            if method:
                output.set("method", method)
    nothing = etree.XSLTAccessControl.DENY_ALL  # type: ignore[attr-defined]
    transform: Any = etree.XSLT(sheet, regexp=False, access_control=nothing)
    result = transform(tree.getroottree(), **{name: transform.strparam(value) for name, value in parameters.items()})
    is_html = (root := result.getroot()) is not None and root.tag.lower() == "html"
    return method or ("html" if is_html else "xml"), str(result).removesuffix("\n")


if __name__ == "__main__":
    for kind, most in _LIMITS.items():
        with suppress(ValueError):  # macOS has no limit on the address space
            resource.setrlimit(kind, (most, most))
    try:
        json.dump(_transform(*json.load(sys.stdin)), sys.stdout)
    except etree.LxmlError as error:
        sys.exit(str(error))
