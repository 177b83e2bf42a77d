"""One fetch over HTTP, hop by hop through its redirects. https://fetch.spec.whatwg.org/#http-fetch"""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from emubrowser.net import cors
from emubrowser.net.addresses import Target, target_of
from emubrowser.net.blocking import reason_to_forbid
from emubrowser.net.content import check_start, check_type
from emubrowser.net.failures import Blocked, Failure
from emubrowser.net.flight import Flight
from emubrowser.net.message import Answer, BodyWatcher, Inspector, Message, is_redirect
from emubrowser.net.private import is_private_host
from emubrowser.net.profiles import referrer_for
from emubrowser.net.visitor import cookie_context
from emubrowser.report import RequestRecord
from hostobjects.network import Progress, Request, Response
from hostobjects.urls import FILE_ORIGIN, OPAQUE_ORIGIN, resolve

if TYPE_CHECKING:
    from emubrowser.net.session import Session

MOST_REDIRECTS = 20
_BODY_HEADERS = ("content-encoding", "content-language", "content-location", "content-type")
_IMPERSONAL_HEADERS = ("accept", "accept-language", "content-type", "x-requested-with")
_EMPTY_TYPES = {"script": "text/javascript", "worker": "text/javascript", "style": "text/css", "frame": "text/html"}


class HTTPFetch:
    def __init__(
        self,
        session: Session,
        request: Request,
        target: Target,
        flight: Flight,
        progress: Progress | None = None,
        answered: Callable[[Response], None] | None = None,
    ) -> None:
        self._session = session
        self._client = session.client
        self._flight = flight
        self._progress = progress
        self._answered = answered
        # The rest changes with each redirect.
        self._request = request
        self._target = target
        self._fragment = "".join(request.url.partition("#")[1:])
        self._referrer = request.referrer
        self._origin = OPAQUE_ORIGIN if request.origin == FILE_ORIGIN else request.origin
        self._tainting: Literal["basic", "cors", "opaque"] = "basic"
        self._redirects = 0
        self._ready: tuple[Message, Answer] | None = None

    def run_if_ready(self) -> Response | None:
        if self._client.blocklist.reason_to_skip(self._request, self._target) is None:
            self._taint()
            message = self._message()
            answer = self._client.cache.fresh(message, self._flight)
            if answer is None or is_redirect(answer.response):
                return None
            self._ready = message, answer
            if self._tainting == "cors" and self._request.headers:
                return None  # It may need a preflight.
        return self.run()

    def run(self) -> Response:
        try:
            while True:
                response = self._hop()
                if not is_redirect(response):
                    return self._presented(response)
                if self._request.redirect == "manual":
                    return self._presented(response, opaque_redirect=self._request.mode != "navigate")
                self._follow(response)
        except Failure as failure:
            request = self._request
            self._session.note_failure(failure, self._target.url, request, request.method, self._flight.take_received())
            raise

    def _hop(self) -> Response:
        request, target, client = self._request, self._target, self._client
        self._flight.remaining()
        self._session.count_request()
        self._taint()
        if request.mode == "same-origin" and self._tainting != "basic":
            raise Blocked(f"it is not of the origin {request.origin}")
        if request.mode == "no-cors" and self._tainting != "basic" and request.redirect != "follow":
            raise Blocked("a no-cors request to another origin must follow redirects")
        named_by_user = request.origin is None and not self._redirects
        if not named_by_user and (reason := reason_to_forbid(request, target, client.settings.profile)):
            raise Blocked(reason)
        if reason := client.blocklist.reason_to_skip(request, target):
            return self._skip(reason)
        if client.on_request is not None:
            shown = replace(request, url=target.url, headers=request.headers.copy())
            verdict = client.on_request(shown)
            if verdict is False:
                return self._skip("blocked by the request hook")
            if isinstance(verdict, Response):
                return self._answer_with(verdict)
            self._request = replace(request, headers=[(name.lower(), value) for name, value in shown.headers])
        if self._tainting == "cors":
            self._preflight()
        return self._exchange()

    def _exchange(self) -> Response:
        request = self._request
        message, known = self._ready or (self._message(), None)
        answer = self._send(message, self._inspect, known)
        response = answer.response
        if answer.cached or response.status == 304:
            self._flight.lifetime.count_download(len(response.body))
            self._check_access(response)
            if not is_redirect(response) and response.body and check_type(response, request.destination):
                check_start(response.body)
        self._record(answer, request.method)
        if not (answer.from_private_address or self._client.settings.allow_private):
            self._flight.may_reach_private = False
        if request.destination in ("document", "frame"):
            self._session.visitor.note_document(self._target.origin, answer.from_private_address)
        return response

    def _send(self, message: Message, inspect: Inspector, known: Answer | None = None) -> Answer:
        client, flight, session = self._client, self._flight, self._session

        def send(inspect: Inspector) -> Answer:
            if known is not None:
                return known
            if session.playback is not None:
                return session.playback.answer(message, flight, inspect)
            return client.cache.fetch(message, flight, lambda sent: client.download(sent, flight, inspect))

        return send(inspect) if session.recording is None else session.recording.capture(message, inspect, send)

    def _message(self) -> Message:
        """https://fetch.spec.whatwg.org/#http-network-or-cache-fetch"""
        request, target, visitor = self._request, self._target, self._session.visitor
        headers = self._default_headers()
        if self._origin is not None and (self._tainting == "cors" or request.method not in ("GET", "HEAD")):
            downgrade = self._tainting != "cors" and self._origin.startswith("https:") and not target.trustworthy
            headers["origin"] = OPAQUE_ORIGIN if downgrade else self._origin
        own: dict[str, str] = {}
        for name, value in request.headers:
            own[name] = f"{own[name]}, {value}" if name in own else value
        with_credentials = self._with_credentials()
        login = visitor.login_headers(target, with_credentials)
        headers |= login | own
        logged_in = bool(login) or any(name not in _IMPERSONAL_HEADERS for name in own)
        if with_credentials:
            visitor.add_cookies(headers, target, cookie_context(request, target, request.method))
        personal = logged_in or "cookie" in headers
        # A script may hold several logins in turn, which the session's identity would not tell apart.
        identity = visitor.identity + (str(hash(frozenset(own.items()))) if logged_in else "")
        return Message(
            request.method,
            target,
            headers,
            request.body,
            request.destination,
            request.use_cache,
            identity,
            personal,
            logged_in,
        )

    def _default_headers(self) -> dict[str, str]:
        self._referrer = referrer_for(self._referrer, self._target)
        headers = self._client.profile.headers(self._request, self._target, self._referrer)
        headers.update(self._client.user_headers.everywhere)
        return headers

    def _inspect(self, head: Response) -> BodyWatcher | None:
        request, progress = self._request, self._progress
        if self._with_credentials():
            for name, value in head.headers:
                if name == "set-cookie":
                    context = cookie_context(request, self._target, request.method)
                    self._session.visitor.cookies.receive(value, self._target, context)
        if head.status == 304 and not any(name.startswith("if-") for name, _ in request.headers):
            return None  # It answers the cache's question; the stored response is checked instead.
        self._check_access(head)
        if is_redirect(head):
            return None
        if self._answered is not None:
            self._answered(head)
        if progress is None or head.header("content-length") is not None or self._tainting == "opaque":
            return None
        shown = self._presented(replace(head, body=b""))
        progress(shown, b"")
        return lambda piece: progress(shown, piece)

    def _taint(self) -> None:
        request = self._request
        if request.origin not in (None, self._target.origin) and request.mode != "navigate":
            self._tainting = "cors" if request.mode == "cors" else "opaque"

    def _with_credentials(self) -> bool:
        credentials = self._request.credentials
        return credentials == "include" or (credentials == "same-origin" and self._tainting == "basic")

    def _check_access(self, response: Response) -> None:
        if self._tainting == "cors":
            cors.check_access(response, self._origin or OPAQUE_ORIGIN, self._request.credentials == "include")

    def _preflight(self) -> None:
        request, granted = self._request, self._session.preflights
        names, include = cors.unsafe_header_names(request.headers), request.credentials == "include"
        key = (self._origin, self._target.url, request.method, include, *names)
        if not cors.needs_preflight(request.method, names) or granted.get(key, 0) > time.monotonic():
            return
        headers = self._default_headers()
        headers["origin"] = self._origin or OPAQUE_ORIGIN
        headers["access-control-request-method"] = request.method
        if names:
            headers["access-control-request-headers"] = ",".join(names)
        answer = self._send(Message("OPTIONS", self._target, headers, None, "data"), lambda head: None)
        self._record(answer, "OPTIONS")
        self._check_access(answer.response)
        granted[key] = time.monotonic() + cors.check_preflight(answer.response, request.method, names, include)

    def _follow(self, response: Response) -> None:
        """https://fetch.spec.whatwg.org/#http-redirect-fetch"""
        request, previous = self._request, self._target
        if request.redirect == "error":
            raise Failure("it redirects, which the request forbade")
        if self._redirects == MOST_REDIRECTS:
            raise Failure(f"more than {MOST_REDIRECTS} redirects in a row, which is the limit", limit="redirects")
        locations = {value for name, value in response.headers if name == "location"}
        # The bytes may be in any encoding, so they go back to the server as they came.
        url = resolve(re.sub(r"[\x80-\xff]", lambda byte: f"%{ord(byte[0]):02X}", min(locations)), previous.url)
        if url is None or len(locations) > 1:
            raise Failure("it redirects, but not to one valid URL")
        target = target_of(url)
        if target is None:
            raise Blocked(f"it redirects to a {url.partition(':')[0]}: URL, and only HTTP may be followed")
        if target.userinfo and request.mode == "cors" and (self._tainting == "cors" or target.origin != request.origin):
            raise Blocked("CORS refusal: it redirects to a URL with a user name")

        method, body, headers = request.method, request.body, request.headers
        if (response.status in (301, 302) and method == "POST") or (response.status == 303 and method != "HEAD"):
            method, body, headers = "GET", None, [header for header in headers if header[0] not in _BODY_HEADERS]
        if target.origin != previous.origin:
            headers = [header for header in headers if header[0] not in ("authorization", "cookie")]
            if request.origin not in (None, previous.origin):
                self._origin = OPAQUE_ORIGIN
        self._request = replace(request, method=method, body=body, headers=headers)
        self._target = target
        self._fragment = "".join(url.partition("#")[1:]) or self._fragment
        self._redirects += 1

    def _skip(self, reason: str) -> Response:
        """An element gets an empty file, and so its load event, since pages wait for that."""
        request = self._request
        if request.destination not in _EMPTY_TYPES:
            raise Blocked(reason)
        self._session.record(
            RequestRecord(self._target.url, request.method, request.destination, "blocked", reason=reason)
        )
        return Response(self._target.url, 200, "OK", [("content-type", _EMPTY_TYPES[request.destination])])

    def _answer_with(self, given: Response) -> Response:
        """The hook speaks for the user, so its answer needs no CORS headers."""
        response = replace(given, headers=[(name.lower(), value) for name, value in given.headers])
        answer = self._send(
            self._message(), self._inspect, Answer(response, is_private_host(self._target.host), cached=True)
        )
        self._record(answer, self._request.method, "answered by the request hook")
        return response

    def _record(self, answer: Answer, method: str, reason: str = "") -> None:
        if answer.cut_short is not None:
            self._session.limit = self._session.limit or answer.cut_short.limit
            reason = answer.cut_short.cause
        self._session.record(
            RequestRecord(
                self._target.url,
                method,
                self._request.destination,
                "cached" if answer.cached else "fetched",
                answer.response.status,
                self._flight.take_received(),
                answer.saved_bytes,
                reason,
            )
        )

    def _presented(self, response: Response, opaque_redirect: bool = False) -> Response:
        response.url = self._target.url + self._fragment
        response.kind = "opaqueredirect" if opaque_redirect else self._tainting
        response.redirected = self._redirects > 0
        if self._request.destination == "data":
            return cors.filtered(response, self._request.credentials == "include")
        return response
