"""https://fetch.spec.whatwg.org/#request-class"""

from __future__ import annotations

from typing import Literal, TypedDict

from hostobjects import urls
from hostobjects.events.abort import AbortSignal
from hostobjects.fetch import rules
from hostobjects.fetch.blob_urls import blob_entry
from hostobjects.fetch.body import Body
from hostobjects.fetch.content import Content, extract_content
from hostobjects.fetch.headers import Headers, HeadersInit
from hostobjects.idl import ByteString, Current, Readonly, USVString, attribute, constructor, interface, method, named
from hostobjects.mime import is_token
from hostobjects.network import Credentials, Mode, Redirect
from hostobjects.window.scope import GlobalScope

CLIENT = "about:client"
_SETTINGS = ("cache", "credentials", "integrity", "keepalive", "mode", "redirect", "referrer_policy")


class RequestInit(TypedDict, total=False):
    body: object
    cache: Literal["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"]
    credentials: Credentials
    duplex: Literal["half"]
    headers: HeadersInit
    integrity: str
    keepalive: bool
    method: ByteString
    mode: Mode
    priority: Literal["high", "low", "auto"]
    redirect: Redirect
    referrer: USVString
    referrer_policy: Literal[
        "", "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
        "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url",
    ]  # fmt: skip
    signal: AbortSignal | None
    window: object


def parse_url(scope: GlobalScope, url: str) -> str:
    """Unlike a link's, the query of a fetched URL is always in UTF-8."""
    parsed = urls.resolve(url, scope.base_url)
    if parsed is None:
        raise TypeError(f"{url!r} is not a valid URL")
    return parsed


@interface(exposed="all")
class Request(Body):
    url: Readonly[str]
    headers: Readonly[Headers]
    destination: Readonly[str] = ""
    referrer: Readonly[str] = CLIENT
    referrer_policy: Readonly[str] = ""
    mode: Readonly[Mode] = "cors"
    credentials: Readonly[Credentials] = "same-origin"
    cache: Readonly[str] = "default"
    redirect: Readonly[Redirect] = "follow"
    integrity: Readonly[str] = ""
    keepalive: Readonly[bool] = False
    is_reload_navigation: Readonly[bool] = False
    is_history_navigation: Readonly[bool] = False
    duplex: Readonly[str] = "half"
    verb = "GET"
    followed_signal: AbortSignal | None = None
    _signal: AbortSignal | None = None

    @constructor
    def __init__(
        self, scope: Current[GlobalScope], input: Request | USVString, init: RequestInit | None = None
    ) -> None:
        self.scope, init = scope, init or {}
        if isinstance(input, Request):
            self._copy_settings(input)
        else:
            self.url = parse_url(scope, input)
            self.blob_entry = blob_entry(scope.agent.blob_urls, self.url)
            if "@" in self.url and urls.has_credentials(self.url):
                raise TypeError(f"{input!r} includes credentials")
        if init:
            self._apply(init)
        self.headers = Headers(guard="request-no-cors" if self.mode == "no-cors" else "request")
        self.headers.fill(init.get("headers", input.headers.iterated_pairs() if isinstance(input, Request) else []))
        self._take_body(input if isinstance(input, Request) else None, init)

    def _copy_settings(self, other: Request) -> None:
        for name in (*_SETTINGS, "url", "blob_entry", "verb", "referrer", "followed_signal"):
            setattr(self, name, getattr(other, name))

    def _apply(self, init: RequestInit) -> None:
        if init.get("window") is not None:
            raise TypeError("window must be null")
        self.referrer_policy = ""
        vars(self).update({name: value for name, value in init.items() if name in _SETTINGS})
        self.followed_signal = init.get("signal", self.followed_signal)
        self.referrer = init.get("referrer", CLIENT)
        if self.referrer not in ("", CLIENT):
            referrer = parse_url(self.scope, self.referrer)
            self.referrer = referrer if urls.origin_of(referrer) == self.scope.security_origin else CLIENT
        verb = init.get("method", self.verb)
        if not is_token(verb) or rules.is_forbidden_method(verb):
            raise TypeError(f"{verb!r} is not a method that scripts may use")
        self.verb = rules.normalize_method(verb)
        if self.mode == "navigate":
            raise TypeError("a script cannot make a request whose mode is navigate")
        if self.cache == "only-if-cached" and self.mode != "same-origin":
            raise TypeError("only-if-cached needs the same-origin mode")
        if self.mode == "no-cors" and self.verb not in ("GET", "HEAD", "POST"):
            raise TypeError(f"the no-cors mode does not allow {self.verb}")

    def _take_body(self, original: Request | None, init: RequestInit) -> None:
        inherited = original.content if original else None
        if init.get("body") is None and inherited is None:
            return
        if self.verb in ("GET", "HEAD"):
            raise TypeError(f"a {self.verb} request cannot have a body")
        if init.get("body") is not None:
            content, content_type = extract_content(self.scope, init["body"])
            if content.is_from_stream and (self.keepalive or "duplex" not in init):
                raise TypeError("a stream as the body needs duplex: 'half', and cannot be kept alive")
            self._check_mode_for(content)
            self.set_content(content, content_type)
        elif original is not None and inherited is not None:
            self._check_mode_for(inherited)
            original.require_usable()
            self.content = inherited.take()

    def _check_mode_for(self, content: Content) -> None:
        if content.is_from_stream and self.mode == "no-cors":
            raise TypeError("the no-cors mode does not allow a stream as the body")

    @attribute
    @named("method")
    def method_name(self) -> str:
        return self.verb

    @attribute
    def signal(self) -> AbortSignal:
        if self._signal is None:
            self._signal = AbortSignal.any([self.followed_signal] if self.followed_signal else [])
        return self._signal

    @method
    def clone(self) -> Request:
        twin = Request(self.scope, self.url)
        twin._copy_settings(self)
        twin.headers, twin.content = self.headers.copy(), self.cloned_content()
        return twin
