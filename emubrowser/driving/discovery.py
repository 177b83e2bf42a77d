"""Links that only scripts know, found by trying handlers in a page that is cut off from everything outside it."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING

from emubrowser.driving.controls import choose
from emubrowser.driving.findings import ScriptLink, ScriptLinkKind
from emubrowser.driving.handlers import has_script_href, hears_clicks
from emubrowser.driving.labels import href_of, is_ordinary_link, label_of
from emubrowser.driving.trials import Trial, find_trials
from emubrowser.loading.sandbox import Departure
from hostobjects import urls

if TYPE_CHECKING:
    from emubrowser.driving.driver import Driver
    from emubrowser.driving.tab import Tab
    from hostobjects.dom.node import Node

_MOST_FRUITLESS_TWINS = 10
_PROBES, _MENU_PROBES = 2, 5
"""How many trials of a family may come to nothing before the rest are passed over."""
_AFTERMATH_MS = 1000
_TRIAL_SECONDS = 5
_SHARE_OF_TIMEOUT = 0.5
_LINK_SCHEMES = "http:", "https:", "file:"


def discover(tab: Tab, may_spoil: bool) -> tuple[list[ScriptLink], int]:
    """The links, and how many trials were left out. A handler may remove others, which then need a fresh twin."""
    trials = tab.look(lambda driver: find_trials(driver.targets))
    if not trials or tab.is_stopped:
        return [], len(trials)
    discovery = _Discovery(trials, time.monotonic() + tab.agent.settings.timeout * _SHARE_OF_TIMEOUT)
    if not tab.pages_seen:
        tab.idle_turns.clear()
    # A pager's own controls would spoil the twin, which the next turn could otherwise use again.
    discovery.pass_over({sort for sort, turns in tab.idle_turns.items() if turns is not None and turns >= _PROBES})
    if may_spoil and tab.cut_off():
        discovery.take_round(tab, trials)
    fruitless = 0
    while discovery.pending and fruitless < _MOST_FRUITLESS_TWINS and not (discovery.is_late or tab.is_stuck):
        found = len(discovery.found)
        with tab.twin() as twin:
            if not discovery.take_round(twin, twin.look(lambda driver: find_trials(driver.targets))):
                break
        fruitless += len(discovery.found) == found
    for sort in discovery.idle_sorts:
        turns = tab.idle_turns.get(sort, 0)
        tab.idle_turns[sort] = None if turns is None else turns + 1
    tab.idle_turns |= dict.fromkeys(discovery.linking_sorts)
    return discovery.links(), discovery.untried()


def _identities(trials: list[Trial]) -> list[Hashable]:
    """What finds the same trials in a twin, even if that has a few more or fewer."""
    counts: Counter[Hashable] = Counter()
    identities: list[Hashable] = []
    for trial in trials:
        look = trial.subject.local_name, label_of(trial.subject) if trial.family is None else ""
        counts[look] += 1
        identities.append((look, counts[look]))
    return identities


class _Discovery:
    def __init__(self, trials: list[Trial], ends_at: float) -> None:
        self._first_trials, self._ends_at = trials, ends_at
        self._first_identities = _identities(trials)
        self.pending = {identity: position for position, identity in enumerate(self._first_identities)}
        """Each with its position among the first trials."""
        self.found: list[tuple[int, ScriptLink]] = []
        self._misses: Counter[Hashable] = Counter()
        self._fruitful: set[Hashable] = set()
        self._unfinished = 0
        self.idle_sorts: set[Hashable] = set()
        """Of the controls that gave no link, but changed the page or asked for data."""
        self.linking_sorts: set[Hashable] = set()

    def pass_over(self, sorts: set[Hashable]) -> None:
        if sorts:
            trials = self._first_trials
            self.pending = {key: place for key, place in self.pending.items() if trials[place].sort not in sorts}

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._ends_at

    def links(self) -> list[ScriptLink]:
        links: dict[str, ScriptLink] = {}
        for _, link in sorted(self.found, key=lambda each: each[0]):
            links.setdefault(link.url, link)
        return list(links.values())

    def untried(self) -> int:
        return self._unfinished + sum(not self._is_hopeless(position) for position in self.pending.values())

    def take_round(self, tab: Tab, trials: list[Trial]) -> bool:
        """Whether it got any further."""
        waiting, seconds = len(self.pending), min(tab.agent.settings.timeout, _TRIAL_SECONDS)
        identities = self._first_identities if trials is self._first_trials else _identities(trials)
        # Those that surely have a handler go first, in case time runs out.
        ordered = sorted(zip(identities, trials, strict=True), key=lambda each: each[1].family is not None)

        def try_all(driver: Driver) -> None:
            linked: set[Node] = set()
            for identity, trial in ordered:
                if self.is_late:
                    return
                if identity in self.pending:
                    driver.agent.session.renew(time.monotonic() + seconds)
                    self._take(tab, identity, trial, linked)

        if not tab.is_stopped:
            tab.run(try_all, seconds)
        return len(self.pending) < waiting

    def _take(self, tab: Tab, identity: Hashable, trial: Trial, linked: set[Node]) -> None:
        position, subject = self.pending.pop(identity), trial.subject
        is_guess = trial.family is not None and trial.option is None
        if self._is_hopeless(position) or (is_guess and not linked.isdisjoint(subject.ancestors())):
            return
        was_there = subject.is_connected and subject.node_document.window is not None
        sort, before = trial.sort, _progress_of(tab)
        self._unfinished += 1  # which stands if the handler never returns
        links = _try(tab, trial) if was_there or hears_clicks(subject) or has_script_href(subject) else []
        self._unfinished -= 1
        self.found += [(position, link) for link in links]
        family = self._first_trials[position].family
        if links:
            self._fruitful.add(family)
            self.linking_sorts.add(sort)
            # What listens for its descendants' clicks may lead elsewhere for each of them.
            if is_guess:
                linked.add(subject)
        elif was_there:
            self._misses[family] += 1
            if _progress_of(tab) != before:
                self.idle_sorts.add(sort)
        else:
            self.pending[identity] = position

    def _is_hopeless(self, position: int) -> bool:
        _, option, family = self._first_trials[position]
        probes = _PROBES if option is None else _MENU_PROBES
        return family is not None and family not in self._fruitful and self._misses[family] >= probes


def _progress_of(tab: Tab) -> tuple[int, int, int]:
    world, recall = tab.agent.world, tab.agent.requests.recall
    return world.tree_version, world.data_version, recall.questions if recall else 0


def _try(tab: Tab, trial: Trial) -> list[ScriptLink]:
    agent, (element, option, _) = tab.agent, trial
    assert agent.sandbox is not None
    departures = agent.sandbox.departures = []
    text, source, windows = label_of(trial.subject), trial.subject.node_document.url, list(agent.windows)
    tab.live.renew()
    agent.loop.drop_pending()
    agent.loop.is_loading = False
    if option is not None and option.owner is not None:
        choose(option.owner.element, [option])
    if element is not None:
        times = 2 if element.is_listening("dblclick") else 1
        tab.driver.mouse.click(tab.driver.aim(element), times, moves_focus=False)
    agent.run_microtasks()
    agent.loop.renew(_AFTERMATH_MS)
    agent.loop.run()
    for window in [each for each in agent.windows if each not in windows]:
        window.destroy()
    known = source, source.partition("#")[0] + "#", _ordinary_url(trial)
    return [
        ScriptLink(text, _kind(trial, each, source), each.url, source)
        for each in departures
        if each.by_script and each.url.startswith(_LINK_SCHEMES) and each.url not in known
    ]


def _ordinary_url(trial: Trial) -> str | None:
    link = trial.subject
    return link.node_document.resolve_url(href_of(link) or "") if is_ordinary_link(link) else None


def _kind(trial: Trial, departure: Departure, source: str) -> ScriptLinkKind:
    if trial.option is not None:
        return "menu"
    if has_script_href(trial.subject):
        return "javascript"
    is_same_document = urls.without_fragment(departure.url) == urls.without_fragment(source)
    return "route" if is_same_document and departure.kind == "location" else departure.kind
