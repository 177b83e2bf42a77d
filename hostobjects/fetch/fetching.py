"""https://fetch.spec.whatwg.org/#fetch-method"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects import network
from hostobjects.fetch.content import Content, Download
from hostobjects.fetch.request import CLIENT, Request, RequestInit
from hostobjects.fetch.response import NULL_BODY_STATUSES, Response
from hostobjects.idl import UNDEFINED, Promise, USVString
from hostobjects.infra import scalar_values

if TYPE_CHECKING:
    from hostobjects.host import Cancellable
    from hostobjects.window.scope import GlobalScope


def start_fetch(scope: GlobalScope, input: object, init: object) -> Promise:
    if not isinstance(input, Request):
        input = scalar_values(input) if isinstance(input, str) else scope.realm.convert(input, USVString)
    options = None if init is UNDEFINED else scope.realm.convert(init, RequestInit)
    assert isinstance(input, Request | str)
    return Fetch(Request(scope, input, options)).promise


class Fetch:
    def __init__(self, request: Request) -> None:
        self._scope, self._request = request.scope, request
        self.promise = request.scope.realm.promise()
        self._transfer: Cancellable | None = None
        self._download: Download | None = None
        self._is_aborted = False
        if (signal := request.followed_signal) is not None:
            if signal.aborted:
                self._abort(signal.reason)
                return
            signal.add_steps(lambda: self._abort(signal.reason))
        if request.content is None:
            self._send(None)
        elif (body := request.content.whole) is not None:
            self._send(body)
        else:
            # Departure: a streamed body is sent once it is whole.
            request.content.read(self._send, lambda _: self.promise.reject(TypeError("Failed to fetch")))

    def _send(self, body: bytes | None) -> None:
        if self._is_aborted:
            return
        request = self._request
        outgoing = network.Request(
            request.url,
            "data",
            request.verb,
            list(request.headers.iterated_pairs()),
            body,
            request.mode,
            request.credentials,
            request.redirect,
            use_cache=request.cache not in ("no-store", "reload", "no-cache"),
            referrer=None if request.referrer == CLIENT else request.referrer,
            referrer_policy=request.referrer_policy,
            blob=request.blob_entry,
        )
        progress = None if request.integrity else self._progress
        self._transfer = self._scope.agent.fetch(self._scope, outgoing, self._done, progress)

    def _progress(self, head: network.Response, chunk: bytes) -> None:
        (self._download or self._respond(head)).add(chunk)

    def _done(self, result: network.Response | network.NetworkError) -> None:
        if isinstance(result, network.NetworkError) or not self._is_intact(result):
            # Chromium's words, which pages match on. The cause is in the report.
            self._fail(TypeError("Failed to fetch"))
        elif self._download is None:
            self._respond(result).add(result.body, last=True)
        else:
            self._download.add(b"", last=True)

    def _is_intact(self, response: network.Response) -> bool:
        if not self._request.integrity:
            return True
        from hostobjects.fetch.integrity import matches_integrity

        return matches_integrity(response, self._request.integrity)

    def _respond(self, head: network.Response) -> Download:
        download = self._download = Download(stop=self._stop)
        response = Response.from_network(self._scope, head)
        if head.kind in ("basic", "cors") and head.status not in NULL_BODY_STATUSES and self._request.verb != "HEAD":
            response.content = Content(self._scope, download)
        self.promise.resolve(response)
        return download

    def _stop(self) -> None:
        if self._transfer is not None:
            self._transfer.cancel()

    def _abort(self, reason: object) -> None:
        """https://fetch.spec.whatwg.org/#abort-fetch"""
        self._is_aborted = True
        self._stop()
        self._fail(reason)
        if self._request.content is not None:
            self._request.content.cancel(reason)

    def _fail(self, reason: object) -> None:
        if self._download is None:
            self.promise.reject(reason)
        else:
            self._download.fail(reason)
