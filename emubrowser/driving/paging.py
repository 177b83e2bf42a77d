"""Finding the control that leads to the next page, and turning pages with it."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from emubrowser.driving.driver import Driver, is_disabled
from emubrowser.driving.fingerprint import Clocks, Fingerprint
from emubrowser.driving.handlers import hears_clicks
from emubrowser.driving.labels import hints_of, is_ordinary_link, label_of, looks_clickable
from emubrowser.driving.targets import is_visible
from hostobjects.dom.element import Element

if TYPE_CHECKING:
    from emubrowser.driving.tab import Tab
    from emubrowser.driving.targets import Targets
    from emubrowser.loading.frame import Frame

_NEXT_LABEL = re.compile(
    r"[\W_]*(?:(?:go to (?:the )?)?next(?: (?:page|results|\d+(?: \w+)?))?|older(?: \w+)?"
    r"|(?:load|show|view|see) more(?: (?:results|items|posts))?|more results|weiter|nächste(?: seite)?"
    r"|(?:page )?suivante?|(?:página )?siguiente|próxim[ao](?: página)?|successiv[ao]|volgende|следующая|далее"
    r"|下一?[页頁]|后一?页|加载更多|次へ|次のページ|다음(?: 페이지)?)[\W_]*",
    re.IGNORECASE,
)
_NEXT_ARROWS = {">": 2, "\u203a": 2, "→": 2, "»": 1, ">>": 1}
"""Beside a single arrow, a double one means the last page."""
_NEXT_HINT = re.compile(r"(?<![A-Za-z])next(?![a-z])|(?<![A-Z])Next(?![a-z])|(?i:nextpage)")
_NOT_A_PAGER = re.compile(r"carousel|slick|swiper|slide|owl-|datepicker|calendar|wizard|checkout", re.IGNORECASE)
_DISABLED_CLASS = re.compile(r"(?:^|[\s_-])disabled(?:\s|$)")


def next_control(targets: Targets, target: str | None, scripted: bool, turned: Frame | None = None) -> Element | None:
    """None on the last page. With `scripted`, also if the control is an ordinary link."""
    if target is not None:
        controls = targets.matches(target)
    else:
        # Once one frame has run out of pages, another's pager is no sequel.
        frames = [frame for frame in targets.frames() if frame is turned] or targets.frames()
        elements = (each for frame in frames for each in frame.document.descendant_elements())
        scores = {each: score for each in elements if (score := _score(each))}
        # If the best is disabled, the second best is something else.
        best = max(scores.values(), default=0)
        controls = [each for each, score in scores.items() if score == best]
    control = next((each for each in controls if not _is_off(each) and is_visible(each, may_fetch=False)), None)
    if control is not None and not looks_clickable(control):
        control = next(filter(looks_clickable, control.descendant_elements()), control)
    return None if control is None or (scripted and is_ordinary_link(control)) else control


def turn_page(tab: Tab, target: str | None, allow_writes: bool) -> bool:
    """Whether the page now shows something that it has not shown since the turning began."""

    def click_next(driver: Driver) -> None:
        frames = driver.targets.frames()
        turned = frames[number] if number is not None and number < len(frames) else None
        if (control := next_control(driver.targets, target, False, turned)) is not None:
            if driver is tab.driver:
                holders.extend(frame for frame in frames if frame.document is control.node_document)
            if target is None and not allow_writes:
                driver.forbid_writes()
            driver.click_element(control)

    # By its number, since a twin repeats the click in frames of its own.
    frames = tab.driver.targets.frames()
    number = frames.index(tab.turned_frame) if tab.turned_frame in frames else None
    holders: list[Frame] = []
    clocks, seen = tab.agent.world.watcher(Clocks), tab.pages_seen
    before = tab.look(lambda driver: Fingerprint(driver.targets))
    clocks.start_counting()
    tab.act(click_next)
    after = tab.look(lambda driver: Fingerprint(driver.targets))
    if tab.is_stopped:
        return False
    seen.add(before.without(clocks.found))
    tab.pages_seen, tab.turned_frame = seen, next(iter(holders), None)
    return after.without(clocks.found) not in seen


def _score(element: Element) -> int:
    if not (looks_clickable(element) or hears_clicks(element)):
        return 0
    label, holders = label_of(element), _with_holders(element, 3)
    spoken = label, element.attrs.get("aria-label", ""), element.attrs.get("title", "")
    score = 4 * any(map(_NEXT_LABEL.fullmatch, spoken)) or _NEXT_ARROWS.get(label, 0)
    score += 4 * ("next" in element.attrs.get("rel", "").lower().split())
    is_bare = len(label) <= 2  # an icon, so its name must tell
    score += 3 * bool((score or is_bare) and _NEXT_HINT.search(" ".join(map(hints_of, holders[:2]))))
    return 0 if score and _NOT_A_PAGER.search(" ".join(map(hints_of, holders))) else score


def _is_off(control: Element) -> bool:
    return is_disabled(control) or any(
        "disabled" in each.attrs
        or each.attrs.get("aria-disabled") == "true"
        or _DISABLED_CLASS.search(each.attrs.get("class", ""))
        for each in _with_holders(control, 1)
    )


def _with_holders(element: Element, levels: int) -> list[Element]:
    holders = (each for each in islice(element.ancestors(), levels) if isinstance(each, Element))
    return [element, *(each for each in holders if each.local_name not in ("body", "html"))]
