"""What a document knows only while it is shown. https://html.spec.whatwg.org/multipage/dom.html#the-document-object"""

from __future__ import annotations

from datetime import datetime

from hostobjects import urls
from hostobjects.dom.document import Document
from hostobjects.idl import Current, DOMException, Partial, USVString, put_forwards, unforgeable
from hostobjects.url_api.components import get_component
from hostobjects.window.location import Location
from hostobjects.window.window import Window

document = Partial("Document")


@document.getter
def default_view(self: Document) -> Window | None:
    return self.window


@document.getter
@unforgeable
@put_forwards("href")
def location(self: Document) -> Location | None:
    return self.window.location if self.window else None


@document.getter
def referrer(self: Document) -> str:
    return self.window.referrer if self.window else ""


def _cookie_url(window: Window) -> str:
    """An about:blank or srcdoc frame has its creator's cookies."""
    if window.origin == urls.OPAQUE_ORIGIN and window.navigable.parent is not None:
        raise DOMException("Cookies are disabled in documents without an origin.", "SecurityError")
    base = window.document.fallback_base_url
    return base if urls.origin_of(base) == window.origin else window.origin + "/"


@document.getter
def cookie(self: Document) -> str:
    return self.window.agent.read_cookies(self.window, _cookie_url(self.window)) if self.window else ""


@document.setter
def set_cookie(self: Document, value: USVString) -> None:
    if self.window is not None:
        self.window.agent.write_cookie(self.window, _cookie_url(self.window), value)


@document.getter
def domain(self: Document) -> str:
    if self.window is not None and self.window.domain is not None:
        return self.window.domain
    return "" if self.origin == urls.OPAQUE_ORIGIN else get_component(self.origin + "/", "hostname")


@document.setter
def set_domain(self: Document, value: USVString) -> None:
    """Today's Chrome checks the value and ignores it. Older browsers let frames that agree script each other."""
    host, value = domain(self), value.lower()
    if self.window is None or self.window.navigable.is_sandboxed:
        raise DOMException("The domain of this document cannot be set.", "SecurityError")
    if not host or not (value == host or (host.endswith(f".{value}") and "." in value)):
        raise DOMException(f"'{value}' is not a suffix of '{host}'.", "SecurityError")
    if self.window.agent.device.profile != "chrome":
        self.window.domain = value


@document.getter
def last_modified(self: Document, scope: Current[Window]) -> str:
    from email.utils import mktime_tz, parsedate_tz

    stated = parsedate_tz(self.last_modified_header) if self.last_modified_header else None
    seconds = mktime_tz(stated) if stated and 1970 < stated[0] < 9999 else scope.agent.now() / 1000
    return datetime.fromtimestamp(seconds).strftime("%m/%d/%Y %H:%M:%S")
