"""Text tracks, whose files are never fetched. https://html.spec.whatwg.org/multipage/media.html#text-track-api"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Sequence
from typing import Any

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    DOMException,
    Double,
    PlatformObject,
    Readonly,
    Writable,
    attribute,
    constructor,
    interface,
    method,
)


@interface()
class TextTrackCue(EventTarget):
    track: Readonly[TextTrack | None] = None
    id: Writable[str] = ""
    start_time: Writable[Double]
    end_time: Writable[float]
    pause_on_exit: Writable[bool] = False
    event_handlers = handlers("enter", "exit")


@interface()
class VTTCue(TextTrackCue):
    text: Writable[str]

    @constructor
    def __init__(self, start_time: Double, end_time: float, text: str) -> None:
        self.start_time, self.end_time, self.text = start_time, end_time, text


class _LiveList(PlatformObject):
    def __init__(self, items: Callable[[], Sequence[Any]]) -> None:
        self._items = items

    @attribute
    def length(self) -> int:
        return len(self._items())

    def indexed_length(self) -> int:
        return self.length

    def indexed_item(self, index: int) -> object:
        return self._items()[index]

    def with_id(self, id: str) -> object:
        return next((each for each in self._items() if id and each.id == id), None)


@interface()
class TextTrackCueList(_LiveList):
    @method
    def get_cue_by_id(self, id: str) -> object:
        return self.with_id(id)


@interface()
class TextTrackList(EventTarget, _LiveList):
    event_handlers = handlers("change", "addtrack", "removetrack")

    @method
    def get_track_by_id(self, id: str) -> object:
        return self.with_id(id)


@interface()
class TextTrack(EventTarget):
    """Departure: a track element's attributes are read once."""

    kind: Readonly[str]
    label: Readonly[str]
    language: Readonly[str]
    id: Readonly[str]
    event_handlers = handlers("cuechange")

    def __init__(self, kind: str, label: str, language: str, id: str, mode: str) -> None:
        self.kind, self.label, self.language, self.id, self._mode = kind, label, language, id, mode
        self._cues: list[TextTrackCue] = []
        self._cue_list, self._active_list = TextTrackCueList(lambda: self._cues), TextTrackCueList(list)

    @attribute
    def mode(self) -> str:
        return self._mode

    @mode.setter
    def mode(self, value: str) -> None:
        if value in ("disabled", "hidden", "showing"):
            self._mode = value

    @attribute
    def cues(self) -> TextTrackCueList | None:
        return None if self._mode == "disabled" else self._cue_list

    @attribute
    def active_cues(self) -> TextTrackCueList | None:
        """Nothing plays, so no cue is ever active."""
        return None if self._mode == "disabled" else self._active_list

    @method
    def add_cue(self, cue: TextTrackCue) -> None:
        if cue.track is not None:
            cue.track.remove_cue(cue)
        cue.track = self
        insort(self._cues, cue, key=lambda each: (each.start_time, -each.end_time))

    @method
    def remove_cue(self, cue: TextTrackCue) -> None:
        if cue.track is not self:
            raise DOMException("the cue is not in this track", "NotFoundError")
        cue.track = None
        self._cues.remove(cue)


class TrackEventInit(EventInit, total=False):
    track: TextTrack | None


@interface()
class TrackEvent(Event):
    track: Readonly[TextTrack | None] = None
    construct = constructor_taking(TrackEventInit)
