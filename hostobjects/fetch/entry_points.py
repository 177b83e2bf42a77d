"""`fetch` and `navigator.sendBeacon`. Every page loads this module, so the work is imported on first use."""

from __future__ import annotations

from hostobjects import network
from hostobjects.idl import UNDEFINED, Current, Partial, Promise, USVString
from hostobjects.window.scope import GlobalScope

global_scope = Partial("Window", "WorkerGlobalScope")
navigator = Partial("Navigator")
_MAX_BEACON_BYTES = 2**16


@global_scope.method
def fetch(self: GlobalScope, input: object, init: object = UNDEFINED) -> Promise:
    from hostobjects.fetch.fetching import start_fetch

    return start_fetch(self, input, init)


@navigator.method
def send_beacon(self: object, scope: Current[GlobalScope], url: USVString, data: object = None) -> bool:
    """Departure: a beacon cannot change the page, so it is put in the report and never sent.

    https://w3c.github.io/beacon/#sendbeacon-method
    """
    from hostobjects.fetch.content import extract_content
    from hostobjects.fetch.request import parse_url

    target = parse_url(scope, url)
    if not target.startswith(("http:", "https:")):
        raise TypeError("a beacon's URL must be HTTP or HTTPS")
    body = b"" if data is None else extract_content(scope, data)[0].whole
    if body is None:
        raise TypeError("a beacon's body cannot be a stream")
    if len(body) > _MAX_BEACON_BYTES:
        return False
    scope.agent.skip_request(network.Request(target, "data", "POST", body=body), "beacons are not sent")
    return True
