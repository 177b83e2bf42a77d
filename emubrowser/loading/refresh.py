"""https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps"""

from __future__ import annotations

import re

_SPACE = "[ \t\n\f\r]"
_REFRESH = re.compile(
    rf"{_SPACE}*+(?=[\d.])(\d*+)[\d.]*+(?:$|(?=[;,]|{_SPACE}){_SPACE}*+[;,]?{_SPACE}*+(?:url{_SPACE}*+={_SPACE}*+)?(.*))",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


def parse_refresh(content: str) -> tuple[float, str] | None:
    """The delay in seconds, and the URL as written, which is empty for the page itself."""
    if (match := _REFRESH.match(content)) is None:
        return None
    url = match[2] or ""
    return float(match[1] or 0), url[1:].partition(url[0])[0] if url[:1] in ("'", '"') else url
