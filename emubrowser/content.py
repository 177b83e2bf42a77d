"""What to give of a page: a format, and perhaps only what a query finds."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from argparse import Namespace

    from emubrowser.output.links import Link
    from emubrowser.snapshot import Snapshot

FORMATS = ("xml", "html", "text", "markdown", "links", "json")


@dataclass(frozen=True)
class Content:
    format: str
    xpath: str | None

    @classmethod
    def checked(cls, format: str, xpath: str | None, css: str | None) -> Content:
        """Refuses a bad query now, before any page is loaded."""
        if xpath is None and css is None:
            return cls(format, None)
        from emubrowser.output.queries import check_xpath, css_to_xpath

        xpath = css_to_xpath(css or "") if xpath is None else xpath
        check_xpath(xpath)
        return cls(format, xpath)

    @classmethod
    def from_arguments(cls, arguments: Namespace) -> Content:
        return cls.checked(arguments.format, arguments.xpath, arguments.css)

    def of(self, snapshot: Snapshot) -> str:
        """The text to print, which ends in a line break unless it is empty."""
        if self.xpath is not None:
            return self._of_matches(snapshot, snapshot.xpath(self.xpath))
        if self.format == "links":
            return _link_lines(snapshot.links)
        text: str = getattr(snapshot, self.format)()
        return text if text.endswith("\n") or not text else text + "\n"

    def _of_matches(self, snapshot: Snapshot, result: Any) -> str:
        if self.format == "json":
            import json

            value = [_json_value(snapshot, match) for match in result] if isinstance(result, list) else _exact(result)
            return json.dumps(value, ensure_ascii=False) + "\n"
        if not isinstance(result, list):
            return _plain(result) + "\n"
        if self.format == "links":
            links = (link for match in result if _is_element(match) for link in snapshot.links_in(match))
            return _link_lines(list(links))
        if self.format == "markdown":
            return "\n".join(f"{snapshot.markdown(match) if _is_element(match) else match}\n" for match in result)
        return "".join(f"{self._line(snapshot, match)}\n" for match in result)

    def _line(self, snapshot: Snapshot, match: Any) -> str:
        if not hasattr(match, "tag"):
            return _one_line(str(match))
        if self.format == "text":
            return _one_line(snapshot.text(match) if _is_element(match) else match.text or "")
        markup = snapshot.html(match) if self.format == "html" else snapshot.xml(match)
        return markup.replace("\n", "&#10;")


def _is_element(match: object) -> bool:
    return isinstance(getattr(match, "tag", None), str)


def _json_value(snapshot: Snapshot, match: Any) -> object:
    return snapshot.xml(match) if hasattr(match, "tag") else match


def _exact(value: object) -> object:
    """XPath's numbers are all floats, and JSON has neither NaN nor infinity."""
    if not isinstance(value, float):
        return value
    return int(value) if value.is_integer() else value if math.isfinite(value) else None


def _plain(value: str | float | bool) -> str:
    """As XPath's string() writes it."""
    if isinstance(value, str):
        return value
    import json

    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)


def _one_line(text: str) -> str:
    return re.sub("[\r\n]+", " ", text)


def _link_lines(links: list[Link]) -> str:
    return "".join(f"{link.url}\t{link.kind}\t{link.text}\n" for link in links)
