"""Whether a fetched script may run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.network import Response

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent


def is_intact(agent: PageAgent, response: Response, integrity: str) -> bool:
    if not integrity:
        return True
    from hostobjects.fetch.integrity import matches_integrity

    if not (matches := matches_integrity(response, integrity)):
        agent.note_error("The script does not match its integrity attribute", response.url, 0, 0)
    return matches
