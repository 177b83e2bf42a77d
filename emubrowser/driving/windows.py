"""Which window a page shows, once actions have opened more than one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from emubrowser.net.addresses import target_of
from emubrowser.net.sites import share_domain

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent
    from emubrowser.loading.frame import Frame


def follow_opened(agent: PageAgent, known: list[Frame]) -> None:
    """Turn to the window that an action opened, as a person would. Only it and its opener stay open."""
    opener = agent.top
    wanted = [each for each in agent.windows if each not in known and not each.is_initial and _is_wanted(each, opener)]
    if wanted:
        agent.top = wanted[-1]
        for window in list(agent.windows):
            if window not in (opener, agent.top):
                window.destroy()


def return_to_opener(agent: PageAgent) -> bool:
    """Whether there is one to return to."""
    window, opener = agent.top, next(iter(agent.windows), agent.top)
    if opener is window:
        return False
    agent.top = opener
    window.destroy()
    return True


def _is_wanted(window: Frame, opener: Frame) -> bool:
    """What a script opens on another site is most often an advertisement."""
    one, other = target_of(window.document.url), target_of(opener.document.url)
    return not window.is_opened_by_script or one is None or other is None or share_domain(one.host, other.host)
