"""A rendered page, as plain data that outlives the page."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from emubrowser.output.capture import Capture
from emubrowser.output.title import plain_title
from emubrowser.report import Report

if TYPE_CHECKING:
    from emubrowser.net.fetched_json import FetchedJSON
    from emubrowser.output.links import Link
    from emubrowser.output.tree import Element, ResultTree

# lxml and the converters are imported on first use: most callers want only the XML.


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """The methods that take an `element`, one from `xpath`, `css` or `tree`, then cover only that part of the page."""

    capture: Capture
    url: str
    """After redirects and navigations."""
    status: int = 200
    headers: list[tuple[str, str]] = field(default_factory=list)
    """The response's, with names in lower case."""
    source: bytes = b""
    """The response's body, before any script ran."""
    encoding: str = "UTF-8"
    content_type: str = "text/html"
    report: Report = field(default_factory=Report)
    fetched_json: list[FetchedJSON] = field(default_factory=list)
    """The JSON responses that the page's scripts asked for."""

    def __repr__(self) -> str:
        return f"<Snapshot {self.status} {self.url}>"

    def __getstate__(self) -> dict[str, object]:
        """Without what was derived, since lxml's trees cannot be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def xml(self, element: Element | None = None) -> str:
        """The DOM as well-formed XML, with frames and shadow trees in place."""
        if element is None:
            return self.capture.xml
        from emubrowser.output.tree import outer_xml

        return outer_xml(element)

    def html(self, element: Element | None = None) -> str:
        from emubrowser.output.html_writer import document_html, outer_html

        return document_html(self.result_tree) if element is None else outer_html(self.result_tree, element)

    def text(self, element: Element | None = None) -> str:
        """What a reader is shown. For a JSON or text response, that is exactly its body."""
        if element is None and not self._is_markup:
            from hostobjects.encoding.charsets import decode

            return decode(self.source, self.encoding)
        from emubrowser.output.prose import to_text

        return to_text(self.result_tree, self.tree if element is None else element)

    def markdown(self, element: Element | None = None) -> str:
        from emubrowser.output.prose import to_markdown

        return to_markdown(self.result_tree, self.tree if element is None else element)

    def json(self) -> str:
        """The page and its report as one JSON object. The headers are left out, as they may hold cookies."""
        import json

        from hostobjects.infra import scalar_values

        page = {
            "url": self.url,
            "status": self.status,
            "content_type": self.content_type,
            "title": self.title,
            "content": self.xml(),
            "text": self.text(),
            "links": [link._asdict() for link in self.links],
            "report": asdict(self.report),
        }
        return scalar_values(json.dumps(page, ensure_ascii=False))

    def xpath(self, expression: str, /, **variables: object) -> Any:
        """A list of elements or strings, or the one string, number or boolean that the expression gives."""
        from emubrowser.output.queries import evaluate

        return evaluate(self.tree, expression, **variables)

    def css(self, selector: str) -> list[Element]:
        from emubrowser.output.queries import css_to_xpath

        return list(self.xpath(css_to_xpath(selector)))

    def links_in(self, element: Element) -> list[Link]:
        from emubrowser.output.links import find_links

        return find_links(self.result_tree, element)

    @cached_property
    def links(self) -> list[Link]:
        return self.links_in(self.tree)

    @property
    def title(self) -> str:
        title = plain_title(self.capture.xml)
        return self.result_tree.title() if title is None else title

    @property
    def tree(self) -> Element:
        """The root element, in lxml."""
        return self.result_tree.root

    @cached_property
    def result_tree(self) -> ResultTree:
        from emubrowser.output.tree import ResultTree

        return ResultTree(self.capture)

    @property
    def _is_markup(self) -> bool:
        return self.content_type.partition(";")[0].strip().endswith(("/html", "/xml", "+xml"))
