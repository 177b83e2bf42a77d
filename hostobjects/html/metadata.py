"""https://html.spec.whatwg.org/multipage/semantics.html#document-metadata"""

from __future__ import annotations

from typing import Any

from hostobjects import urls
from hostobjects.dom import mutation
from hostobjects.dom.document import Document
from hostobjects.dom.lookup import in_tree_order
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import keyword_of, reflect_string
from hostobjects.idl import USVString, attribute, interface
from hostobjects.referrers import parse_policy


def child_text_attribute() -> Any:
    def read(self: HTMLElement) -> str:
        return self.child_text()

    def write(self: HTMLElement, value: str) -> None:
        mutation.replace_with_text(self, value)

    return attribute(read, write)


@interface(tags="head")
class HTMLHeadElement(HTMLElement):
    pass


@interface(tags="title")
class HTMLTitleElement(HTMLElement):
    text = child_text_attribute()


@interface(tags="base")
class HTMLBaseElement(HTMLElement):
    target = reflect_string("target")

    @attribute
    def href(self) -> str:
        document, url = self.node_document, self.attrs.get("href", "")
        return urls.resolve(url, document.fallback_base_url, document.encoding) or url

    @href.setter
    def href(self, value: USVString) -> None:
        self.set_attr("href", value)

    def connected(self) -> None:
        document = self.node_document
        if self.root() is document:
            document.base_elements = tuple(in_tree_order([*document.base_elements, self]))

    def disconnected(self) -> None:
        document = self.node_document
        document.base_elements = tuple(base for base in document.base_elements if base is not self)


def default_target(document: Document) -> str:
    """Where links and forms go if they do not say."""
    return next((base.attrs["target"] for base in document.base_elements if "target" in base.attrs), "")


@interface(tags="meta")
class HTMLMetaElement(HTMLElement):
    name = reflect_string("name")
    http_equiv = reflect_string("http-equiv")
    content = reflect_string("content")
    media = reflect_string("media")
    scheme = reflect_string("scheme")

    def connected(self) -> None:
        document, content = self.node_document, self.attrs.get("content")
        if not content or document.loader is None or self.root() is not document:
            return
        if keyword_of(self, "http-equiv") == "refresh":
            document.loader.refresh(content)
        elif keyword_of(self, "name") == "referrer":
            document.referrer_policy = parse_policy(content) or document.referrer_policy

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if self.is_connected and key in ("http-equiv", "name", "content"):
            self.connected()
