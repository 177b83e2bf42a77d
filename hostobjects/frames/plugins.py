"""`object` and `embed`, which can show a document. https://html.spec.whatwg.org/multipage/iframe-embed-object.html"""

from __future__ import annotations

import re
from typing import ClassVar

from hostobjects.forms.control import ListedElement
from hostobjects.frames.container import ExposesContent, ExposesSVG, repeats_ancestors
from hostobjects.html.element import HTMLElement
from hostobjects.html.pending_loads import load_source
from hostobjects.html.reflection import reflect_bool, reflect_string, reflect_unsigned, reflect_url
from hostobjects.idl import interface
from hostobjects.mime import parse_mime

_DOCUMENT_URL = re.compile(r"about:|blob:|data:text/|[^?#]*(/[^./?#]*|\.(x?html?|xml|svg|txt|php|aspx?|jsp))($|[?#])")


class PluginElement(ExposesSVG):
    """Departure: only a source whose `type` or URL suggests a document is fetched, and only scripts see it."""

    exposes_name = True
    source_key: ClassVar[str]

    type = reflect_string("type")
    width = reflect_string("width")
    height = reflect_string("height")
    align = reflect_string("align")

    def _document_url(self) -> str | None:
        source = self.attrs.get(self.source_key, "").strip()
        url = self.node_document.resolve_url(source) if source and "classid" not in self.attrs else None
        if url is None or url.startswith("javascript:"):
            return None
        mime = parse_mime(self.attrs.get("type", ""))
        is_document = mime.is_xml or mime.essence.startswith("text/") if mime else _DOCUMENT_URL.match(url)
        return url if is_document else None

    def after_connection(self) -> None:
        document, url = self.node_document, self._document_url()
        self.drop_frame()
        window = document.window
        if url is not None and window is not None and window.runs_scripts and not _is_fallback(self):
            self.content_navigable = window.navigable.create_child(self)
        if url is None or (frame := self.content_navigable) is None:
            load_source(self, self.attrs.get(self.source_key) or None)
        elif not repeats_ancestors(frame, url):
            frame.navigate(url, document, "replace")

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        super().attribute_changed(key, old, new)
        if key == self.source_key and self.is_connected:
            self.after_connection()


def _is_fallback(element: PluginElement) -> bool:
    return any(
        isinstance(each, HTMLElement) and (each.content_navigable or each.local_name in ("audio", "video"))
        for each in element.ancestors()
    )


@interface(tags="embed")
class HTMLEmbedElement(PluginElement, HTMLElement):
    source_key = "src"

    src = reflect_url("src")
    name = reflect_string("name")


@interface(tags="object")
class HTMLObjectElement(PluginElement, ExposesContent, ListedElement):
    source_key = "data"
    is_submittable = heeds_disabled = False

    data_ = reflect_url("data")
    use_map = reflect_string("usemap")
    archive = reflect_string("archive")
    code = reflect_string("code")
    declare = reflect_bool("declare")
    hspace = reflect_unsigned("hspace")
    vspace = reflect_unsigned("vspace")
    standby = reflect_string("standby")
    code_base = reflect_url("codebase")
    code_type = reflect_string("codetype")
    border = reflect_string("border", null_to_empty=True)
