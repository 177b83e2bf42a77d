"""https://fetch.spec.whatwg.org/#response-class"""

from __future__ import annotations

import re
from typing import TypedDict

from hostobjects import network, urls
from hostobjects.encoding import charsets
from hostobjects.fetch.body import Body
from hostobjects.fetch.content import Content, Download, extract_content
from hostobjects.fetch.headers import Headers, HeadersInit
from hostobjects.fetch.request import parse_url
from hostobjects.idl import (
    ByteString,
    Callback,
    Current,
    RangeError,
    Readonly,
    UnsignedShort,
    USVString,
    attribute,
    constructor,
    interface,
    method,
    named,
)
from hostobjects.window.scope import GlobalScope

NULL_BODY_STATUSES = (101, 103, 204, 205, 304)


class ResponseInit(TypedDict, total=False):
    headers: HeadersInit
    status: UnsignedShort
    status_text: ByteString


@interface(exposed="all")
class Response(Body):
    type: Readonly[str] = "default"
    url: Readonly[str] = ""
    redirected: Readonly[bool] = False
    status: Readonly[int]
    status_text: Readonly[str] = ""
    headers: Readonly[Headers]

    def __init__(self, scope: GlobalScope, status: int, headers: Headers) -> None:
        self.scope, self.status, self.headers = scope, status, headers

    @classmethod
    def from_network(cls, scope: GlobalScope, head: network.Response) -> Response:
        response = cls(scope, head.status, Headers(head.headers, "immutable"))
        response.type, response.status_text, response.redirected = head.kind, head.reason, head.redirected
        response.url = "" if head.kind == "opaque" else urls.without_fragment(head.url)
        return response

    @classmethod
    @constructor
    def construct(cls, scope: Current[GlobalScope], body: object = None, init: ResponseInit | None = None) -> Response:
        return cls._initialize(scope, init or {}, None if body is None else extract_content(scope, body))

    @classmethod
    def _initialize(cls, scope: GlobalScope, init: ResponseInit, body: tuple[Content, str | None] | None) -> Response:
        """https://fetch.spec.whatwg.org/#initialize-a-response"""
        response = cls(scope, init.get("status", 200), Headers(guard="response"))
        response.status_text = init.get("status_text", "")
        if not 200 <= response.status <= 599:
            raise RangeError(f"the status {response.status} is not between 200 and 599")
        if re.search(r"[\x00-\x08\x0a-\x1f\x7f]", response.status_text):
            raise TypeError("statusText has a control character")
        response.headers.fill(init.get("headers", []))
        if body is not None:
            if response.status in NULL_BODY_STATUSES:
                raise TypeError(f"a response with the status {response.status} cannot have a body")
            response.set_content(*body)
        return response

    @classmethod
    @method
    def error(cls, scope: Current[GlobalScope]) -> Response:
        response = cls(scope, 0, Headers(guard="immutable"))
        response.type = "error"
        return response

    @classmethod
    @method
    def redirect(cls, scope: Current[GlobalScope], url: USVString, status: UnsignedShort = 302) -> Response:
        location = parse_url(scope, url)
        if status not in (301, 302, 303, 307, 308):
            raise RangeError(f"{status} is not the status of a redirect")
        return cls(scope, status, Headers([("location", location)], "immutable"))

    @classmethod
    @method
    @named("json")
    def of_json(cls, scope: Current[GlobalScope], data: object, init: ResponseInit | None = None) -> Response:
        text = scope.realm.convert(scope.realm.intrinsic("JSON").get("stringify"), Callback).call(data)
        if not isinstance(text, str):
            raise TypeError("the data has no JSON form")
        return cls._initialize(scope, init or {}, (Content(scope, Download(charsets.encode(text))), "application/json"))

    @attribute
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @method
    def clone(self) -> Response:
        twin = Response(self.scope, self.status, self.headers.copy())
        twin.type, twin.url, twin.redirected, twin.status_text = self.type, self.url, self.redirected, self.status_text
        twin.content = self.cloned_content()
        return twin
