"""Named values picked from each page: --field price='//span[@class="p"]'."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from emubrowser.errors import UsageError

if TYPE_CHECKING:
    from emubrowser.snapshot import Snapshot

_XPATH_START = re.compile(r"[/(]|\.\.?/|[-a-z]+\(")


class Field(NamedTuple):
    name: str
    xpath: str
    takes_all: bool

    @classmethod
    def parse(cls, text: str) -> Field:
        """NAME=QUERY for the first match, or NAME[]=QUERY for all. The query is XPath or CSS."""
        from emubrowser.output.queries import check_xpath, css_to_xpath

        match = re.fullmatch(r"\s*(\w[-\w. ]*?)(\[\])?\s*=\s*(\S.*)", text, re.DOTALL)
        if match is None:
            raise UsageError(f"{text!r} is not a field; write it like price='//span[@class=\"p\"]'")
        name, takes_all, query = match.groups()
        xpath = query if _XPATH_START.match(query) else css_to_xpath(query)
        check_xpath(xpath)
        return cls(name, xpath, takes_all is not None)

    def of(self, snapshot: Snapshot) -> object:
        result = snapshot.xpath(self.xpath)
        matches = result if isinstance(result, list) else [result]
        if self.takes_all:
            return [_value(match) for match in matches]
        return _value(matches[0]) if matches else None


def _value(match: Any) -> object:
    if isinstance(match, float):
        return int(match) if match.is_integer() else match if math.isfinite(match) else None
    if isinstance(match, bool):
        return match
    if not isinstance(match, str):
        match = match.xpath("string()") if isinstance(match.tag, str) else match.text or ""
    return " ".join(match.split())
