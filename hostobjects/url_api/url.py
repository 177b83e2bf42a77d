"""https://url.spec.whatwg.org/#url-class"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects import urls
from hostobjects.idl import (
    UNDEFINED,
    Current,
    PlatformObject,
    Undefined,
    USVString,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.network import Response
from hostobjects.url_api import urlencoded
from hostobjects.url_api.components import get_component, with_component
from hostobjects.url_api.search_params import URLSearchParams
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from hostobjects.files.blob import Blob


def _parse(url: str, base: str | Undefined = UNDEFINED) -> str | None:
    return urls.resolve(url, None if base is UNDEFINED else base)


def _require(url: str, base: str | Undefined = UNDEFINED) -> str:
    href = _parse(url, base)
    if href is None:
        raise TypeError(f"Invalid URL: {url!r}")
    return href


def _component(name: str) -> property:
    def read(self: URL) -> str:
        return get_component(self.href, name)

    def write(self: URL, value: USVString) -> None:
        self.replace(with_component(self.href, name, value), has_new_query=name == "search")

    return attribute(read, write)


@interface(exposed="all", aliases="webkitURL")
class URL(PlatformObject):
    query_is_stale = False
    """searchParams has changed. The query is written when it is next read, so that many appends stay linear."""
    _params: URLSearchParams | None = None

    @constructor
    def __init__(self, url: USVString, base: USVString | Undefined = UNDEFINED) -> None:
        self._href = _require(url, base)

    @staticmethod
    @method
    def parse(url: USVString, base: USVString | Undefined = UNDEFINED) -> URL | None:
        return None if _parse(url, base) is None else URL(url, base)

    @staticmethod
    @method
    def can_parse(url: USVString, base: USVString | Undefined = UNDEFINED) -> bool:
        return _parse(url, base) is not None

    @classmethod
    @method
    def create_object_url(cls, scope: Current[GlobalScope], blob: Blob) -> str:
        """https://w3c.github.io/FileAPI/#dfn-createObjectURL"""
        from hostobjects.crypto import random_uuid

        url = f"blob:{scope.origin}/{random_uuid(scope.agent)}"
        headers = [("content-length", str(len(blob.data))), ("content-type", blob.type)]
        scope.agent.blob_urls[url] = Response(url, 200, "OK", headers, blob.data)
        return url

    @classmethod
    @method
    def revoke_object_url(cls, scope: Current[GlobalScope], url: str) -> None:
        if (href := _parse(url)) is not None and urls.origin_of(href) == scope.origin:
            scope.agent.blob_urls.pop(href, None)

    @attribute
    def href(self) -> str:
        if self.query_is_stale and self._params is not None:
            self._href, self.query_is_stale = with_component(self._href, "search", self._params.to_string()), False
        return self._href

    @href.setter
    def href(self, value: USVString) -> None:
        self.replace(_require(value), has_new_query=True)

    @attribute
    def origin(self) -> str:
        return get_component(self.href, "origin")

    protocol = _component("protocol")
    username = _component("username")
    password = _component("password")
    host = _component("host")
    hostname = _component("hostname")
    port = _component("port")
    pathname = _component("pathname")
    search = _component("search")
    hash = _component("hash")

    @attribute
    def search_params(self) -> URLSearchParams:
        if self._params is None:
            self._params = URLSearchParams(get_component(self._href, "search"))
            self._params.owner = self
        return self._params

    @method
    def to_json(self) -> str:
        return self.href

    @method
    def to_string(self) -> str:
        return self.href

    def replace(self, href: str, *, has_new_query: bool) -> None:
        self._href, self.query_is_stale = href, False
        if has_new_query and self._params is not None:
            self._params.pairs = urlencoded.parse(get_component(href, "search")[1:])
