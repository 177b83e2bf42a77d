"""Who may script whom. https://html.spec.whatwg.org/multipage/browsers.html#origin"""

from __future__ import annotations

from hostobjects import urls


class _Opaque(str):
    """Prints as "null", and is the same origin only as itself."""

    __slots__ = ()


def new_opaque_origin() -> str:
    return _Opaque(urls.OPAQUE_ORIGIN)


def origin_for(url: str) -> str:
    origin = urls.origin_of(url)
    return new_opaque_origin() if origin == urls.OPAQUE_ORIGIN else origin


def same_origin(one: str, other: str) -> bool:
    return one is other or (one == other != urls.OPAQUE_ORIGIN)


def is_about_blank(url: str) -> bool:
    return url.startswith("about:blank") and url[11:12] in ("", "?", "#")
