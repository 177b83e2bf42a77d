"""Who may script whom. https://html.spec.whatwg.org/multipage/browsers.html#origin"""

from __future__ import annotations

from hostobjects import urls


class _Opaque(str):
    """The same origin only as itself, whatever it prints as."""

    __slots__ = ()


def new_opaque_origin() -> str:
    return _Opaque(urls.OPAQUE_ORIGIN)


def origin_for(url: str) -> str:
    """As in Chromium, each file is an origin of its own, or a frame would let a page read any file."""
    origin = urls.origin_of(url)
    is_unique = origin == urls.OPAQUE_ORIGIN or url.startswith("file:")
    return _Opaque(origin) if is_unique else origin


def same_origin(one: str, other: str) -> bool:
    return one is other or (one == other and one not in (urls.OPAQUE_ORIGIN, urls.FILE_ORIGIN))


def is_about_blank(url: str) -> bool:
    return url.startswith("about:blank") and url[11:12] in ("", "?", "#")
