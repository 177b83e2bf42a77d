"""The history that a window and its frames share. https://html.spec.whatwg.org/multipage/browsing-the-web.html"""

from __future__ import annotations

from hostobjects.host import HistoryEntry

_MOST_STEPS = 50  # as in Chromium


class SessionHistory:
    """Each frame has its own entries. An entry's step says when it became current, among those of all the frames.

    The entries are kept by the frame's place in its parent's document, so they are still there if that comes back.
    """

    def __init__(self) -> None:
        self.step = 0
        self.entries: dict[object, list[HistoryEntry]] = {}

    def steps(self) -> list[int]:
        return sorted({entry.step for entries in self.entries.values() for entry in entries})[-_MOST_STEPS:]

    def add(self, place: object, entry: HistoryEntry, replaces: HistoryEntry | None) -> None:
        entries = self.entries.setdefault(place, [])
        if replaces in entries:
            entry.step = replaces.step
            entries[entries.index(replaces)] = entry
            return
        if entries:
            for each in self.entries.values():
                each[:] = [kept for kept in each[-_MOST_STEPS:] if kept.step <= self.step]
            self.step += 1
        entry.step = self.step
        entries.append(entry)

    def move(self, delta: int) -> bool:
        steps = self.steps()
        index = sum(step <= self.step for step in steps) - 1 + delta
        if not 0 <= index < len(steps):
            return False
        self.step = steps[index]
        return True

    def current(self, place: object) -> HistoryEntry | None:
        entries = self.entries.get(place, [])
        return next((entry for entry in reversed(entries) if entry.step <= self.step), entries[0] if entries else None)
