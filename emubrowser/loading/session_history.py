"""The history that a window and its frames share. https://html.spec.whatwg.org/multipage/browsing-the-web.html"""

from __future__ import annotations

from hostobjects.host import HistoryEntry

_MOST_STEPS = 50  # as in Chromium


class SessionHistory:
    """Each frame has its own entries. An entry's step says when it became current, among those of all the frames."""

    def __init__(self) -> None:
        self.step = 0
        self.entries: dict[object, list[HistoryEntry]] = {}

    def steps(self) -> list[int]:
        return sorted({entry.step for entries in self.entries.values() for entry in entries})[-_MOST_STEPS:]

    def add(self, frame: object, entry: HistoryEntry, replaces: HistoryEntry | None) -> None:
        entries = self.entries.setdefault(frame, [])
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

    def current(self, frame: object) -> HistoryEntry:
        entries = self.entries[frame]
        return next((entry for entry in reversed(entries) if entry.step <= self.step), entries[0])
