"""Running a page in the middle of an action."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from emubrowser.loading.event_loop import HORIZON_MS

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent

_SPARE_SHARE = 0.2
"""Of the action's time. Giving up this early leaves the page alive, which its deadline would not."""


def run_until(agent: PageAgent, condition: Callable[[], bool], in_real_time: bool = True) -> bool:
    """For `timeout` seconds of the page's clock at most. `in_real_time` waits for quiet sockets and long polls too."""
    loop, seconds = agent.loop, agent.settings.timeout

    def is_over() -> bool:
        return condition() or agent.session.deadline - time.monotonic() < seconds * _SPARE_SHARE

    if not condition():
        loop.horizon = loop.clock.elapsed + max(seconds * 1000, HORIZON_MS)
        loop.run(until=loop.horizon if in_real_time else 0, done=is_over)
        loop.renew()
    return condition()


def let_pass(agent: PageAgent, milliseconds: float, in_real_time: bool = False) -> None:
    loop, rung = agent.loop, list[bool]()
    loop.renew(milliseconds)
    timer = loop.set_timer(None, milliseconds, lambda: rung.append(True))
    loop.run(until=loop.horizon if in_real_time else 0, done=lambda: bool(rung))
    timer.cancel()
    loop.renew()
