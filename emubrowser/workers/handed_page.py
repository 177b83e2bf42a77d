"""A page whose document another program has downloaded. Only what the page itself asks for is fetched here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from hostobjects.urls import origin_of

if TYPE_CHECKING:
    from emubrowser.driving.steps import Step
    from emubrowser.net.cookies import Cookie, CookieJar
    from emubrowser.snapshot import Snapshot
    from emubrowser.workers.visit import Visit
    from hostobjects.network import Response


class Rendering(NamedTuple):
    snapshot: Snapshot
    html: bytes
    results: list[Any]
    """One for each step that was taken."""
    cookies_set: list[Cookie]
    cookies_removed: list[Cookie]


@dataclass(frozen=True)
class HandedPage:
    response: Response
    steps: tuple[Step, ...]
    from_private_address: bool | None
    """None if it is not known where the document came from, so that only its URL can tell."""

    def render(self, visit: Visit) -> Rendering:
        """On the worker."""
        page, url, before = visit.page, self.response.url, _by_identity(visit.cookies)
        visit.session.visit(url)
        if self.from_private_address is not None:
            visit.session.visitor.note_document(origin_of(url), self.from_private_address)
        if self.steps:
            page.load(self.response)
            results, snapshot = page.perform(self.steps), page.snapshot()
        else:
            results, snapshot = [], page.render(self.response)
        with visit.turn():
            html = snapshot.html().encode(errors="replace")
        after = _by_identity(visit.cookies)
        changed = [cookie for key, cookie in after.items() if before.get(key) != cookie]
        return Rendering(snapshot, html, results, changed, [before[key] for key in before.keys() - after.keys()])


def _by_identity(jar: CookieJar) -> dict[tuple[object, ...], Cookie]:
    return {(cookie.domain, cookie.host_only, cookie.path, cookie.name): cookie for cookie in jar}
