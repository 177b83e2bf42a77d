"""Asking for what a link leads to, as the page that has the link would."""

from __future__ import annotations

from typing import TYPE_CHECKING

from emubrowser.crawl.links import CrawlLink, origin_in
from hostobjects.network import Destination, Request, Response

if TYPE_CHECKING:
    from emubrowser.net.session import Session


def fetch_link(
    session: Session, link: CrawlLink, destination: Destination = "data", use_cache: bool = True
) -> Response:
    """Only a link with no referrer has the user's word to reach any address. Raises Failure."""
    origin = referrer = None
    if link.referrer is not None:
        origin, referrer = origin_in(link.referrer), link.source
        session.visitor.note_document(origin, link.may_reach_private)
    return session.fetch(
        Request(link.url, destination, mode="navigate", use_cache=use_cache, origin=origin, referrer=referrer)
    )
