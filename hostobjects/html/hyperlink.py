"""Links and image maps. https://html.spec.whatwg.org/multipage/links.html"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom import mutation
from hostobjects.dom.collections import HTMLCollection
from hostobjects.html.element import HTMLElement, html_descendants
from hostobjects.html.metadata import default_target
from hostobjects.html.reflection import (
    keyword_of,
    reflect_bool,
    reflect_referrer_policy,
    reflect_string,
    reflect_tokens,
    reflect_url,
)
from hostobjects.idl import USVString, attribute, interface, method, same_object
from hostobjects.infra import split_on_whitespace
from hostobjects.referrers import parse_policy
from hostobjects.url_api.components import get_component, with_component

if TYPE_CHECKING:
    from hostobjects.dom.element import Element
    from hostobjects.events.event import Event

LINK_RELATIONS = "noreferrer noopener opener"


def follow_hyperlink(element: Element, href: str) -> None:
    """https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks-2"""
    document = element.node_document
    if document.window is None or (url := document.resolve_url(href)) is None:
        return
    navigable = document.window.navigable.choose(element.attrs.get("target") or default_target(document))
    if navigable is not None:
        navigable.navigate(url, document, referrer_policy=referrer_policy_of(element))


def referrer_policy_of(element: Element) -> str:
    """What a link, form or frame asks for, in place of its document's policy."""
    if "noreferrer" in split_on_whitespace(keyword_of(element, "rel") or ""):
        return "no-referrer"
    return parse_policy(element.attrs.get("referrerpolicy", ""))


def _url_part(name: str, default: str = "") -> Any:
    def read(self: HyperlinkElement) -> str:
        url = self.link_url
        return default if url is None else get_component(url, name)

    def write(self: HyperlinkElement, value: USVString) -> None:
        if (url := self.link_url) is not None:
            self.set_attr("href", with_component(url, name, value))

    return attribute(read, None if name == "origin" else write)


class HyperlinkElement(HTMLElement):
    """https://html.spec.whatwg.org/multipage/links.html#api-for-a-and-area-elements"""

    href = reflect_url("href")
    target = reflect_string("target")
    download = reflect_string("download")
    ping = reflect_string("ping")
    rel = reflect_string("rel")
    rel_list = reflect_tokens("rel", LINK_RELATIONS)
    referrer_policy = reflect_referrer_policy()
    coords = reflect_string("coords")
    shape = reflect_string("shape")

    origin = _url_part("origin")
    protocol = _url_part("protocol", ":")
    username = _url_part("username")
    password = _url_part("password")
    host_ = _url_part("host")
    hostname = _url_part("hostname")
    port = _url_part("port")
    pathname = _url_part("pathname")
    search = _url_part("search")
    hash = _url_part("hash")

    @property
    def link_url(self) -> str | None:
        return self.node_document.resolve_url(self.attrs["href"]) if "href" in self.attrs else None

    @method
    def to_string(self) -> str:
        return str(self.href)

    @property
    def has_activation_behavior(self) -> bool:
        return "href" in self.attrs

    def activate(self, event: Event) -> None:
        # A download leaves the page as it is.
        if "href" in self.attrs and "download" not in self.attrs and (self.is_connected or self.local_name == "a"):
            follow_hyperlink(self, self.attrs["href"])


@interface(tags="a")
class HTMLAnchorElement(HyperlinkElement):
    hreflang = reflect_string("hreflang")
    type = reflect_string("type")
    charset = reflect_string("charset")
    name = reflect_string("name")
    rev = reflect_string("rev")

    @attribute
    def text(self) -> str:
        return self.descendant_text()

    @text.setter
    def text(self, value: str) -> None:
        mutation.replace_with_text(self, value)


@interface(tags="area")
class HTMLAreaElement(HyperlinkElement):
    alt = reflect_string("alt")
    no_href = reflect_bool("nohref")


@interface(tags="map")
class HTMLMapElement(HTMLElement):
    name = reflect_string("name")

    @attribute
    @same_object
    def areas(self) -> HTMLCollection:
        return HTMLCollection(self, lambda: html_descendants(self, "area"))
