"""Audio and video, in a browser that supports no format. https://html.spec.whatwg.org/multipage/media.html"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.html.element import HTMLElement, html_children
from hostobjects.html.reflection import (
    reflect_bool,
    reflect_cross_origin,
    reflect_enum,
    reflect_string,
    reflect_unsigned,
    reflect_url,
)
from hostobjects.html.tasks import queue_element_task
from hostobjects.html.text_tracks import TextTrack, TextTrackList, TrackEvent
from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    Double,
    Partial,
    PlatformObject,
    Promise,
    Readonly,
    Undefined,
    UnsignedLong,
    Writable,
    attribute,
    interface,
    method,
    same_object,
)

if TYPE_CHECKING:
    from hostobjects.window.window import Window

TrackKind = Literal["subtitles", "captions", "descriptions", "chapters", "metadata"]


@interface()
class TimeRanges(PlatformObject):
    """Always empty, since nothing is buffered or played."""

    length: Readonly[int] = 0

    @method
    def start(self, index: UnsignedLong) -> float:
        raise DOMException(f"there is no range {index}", "IndexSizeError")

    @method
    def end(self, index: UnsignedLong) -> float:
        return self.start(index)


@interface()
class HTMLMediaElement(HTMLElement):
    NETWORK_EMPTY, NETWORK_IDLE, NETWORK_LOADING, NETWORK_NO_SOURCE = range(4)
    HAVE_NOTHING, HAVE_METADATA, HAVE_CURRENT_DATA, HAVE_FUTURE_DATA, HAVE_ENOUGH_DATA = range(5)

    error: Readonly[object] = None
    current_src: Readonly[str] = ""
    network_state: Readonly[int] = 0
    ready_state: Readonly[int] = 0
    seeking: Readonly[bool] = False
    duration: Readonly[float] = math.nan
    paused: Readonly[bool] = True
    ended: Readonly[bool] = False
    current_time: Writable[Double] = 0.0
    default_playback_rate: Writable[Double] = 1.0
    playback_rate: Writable[Double] = 1.0
    preserves_pitch: Writable[bool] = True
    _volume = 1.0
    _muted = False
    _added_tracks: tuple[TextTrack, ...] = ()

    src = reflect_url("src")
    cross_origin = reflect_cross_origin()
    preload = reflect_enum("preload", "none metadata auto", "metadata", empty="auto")
    autoplay = reflect_bool("autoplay")
    loop = reflect_bool("loop")
    controls = reflect_bool("controls")
    default_muted = reflect_bool("muted")

    def created(self, by_parser: bool) -> None:
        self._muted = "muted" in self.attrs

    def _change_volume(self, volume: float, muted: bool) -> None:
        if (volume, muted) != (self._volume, self._muted):
            self._volume, self._muted = volume, muted
            queue_element_task(self, lambda: fire(self, "volumechange"))

    @attribute
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, value: Double) -> None:
        if not 0 <= value <= 1:
            raise DOMException(f"the volume {value} is not between 0 and 1", "IndexSizeError")
        self._change_volume(value, self._muted)

    @attribute
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, value: bool) -> None:
        self._change_volume(self._volume, value)

    @attribute
    def buffered(self) -> TimeRanges:
        return TimeRanges()

    played = seekable = buffered

    @attribute
    @same_object
    def text_tracks(self) -> TextTrackList:
        return TextTrackList(self._tracks)

    def _tracks(self) -> list[TextTrack]:
        elements = (each for each in html_children(self, "track") if isinstance(each, HTMLTrackElement))
        return [*(each.track for each in elements), *self._added_tracks]

    @method
    def add_text_track(self, kind: TrackKind, label: str = "", language: str = "") -> TextTrack:
        track = TextTrack(kind, label, language, "", "hidden")
        self._added_tracks += (track,)
        queue_element_task(self, lambda: dispatch(self.text_tracks, TrackEvent("addtrack", track=track)))
        return track

    @method
    def can_play_type(self, type: str) -> str:
        return ""

    @method
    def play(self) -> Promise:
        raise DOMException("no media format is supported", "NotSupportedError")

    @method
    def pause(self) -> None:
        """It is paused already."""

    @method
    def load(self) -> None:
        self.current_time, self.playback_rate = 0.0, self.default_playback_rate


@interface(tags="audio")
class HTMLAudioElement(HTMLMediaElement):
    pass


_audio = Partial("HTMLAudioElement")


@_audio.factory("Audio")
def new_audio(scope: Current[Window], src: str | Undefined = UNDEFINED) -> Element:
    return new_element(scope.document, "audio", attrs={"preload": "auto"} | ({} if src is UNDEFINED else {"src": src}))


@interface(tags="video")
class HTMLVideoElement(HTMLMediaElement):
    video_width: Readonly[int] = 0
    video_height: Readonly[int] = 0

    width = reflect_unsigned("width")
    height = reflect_unsigned("height")
    poster = reflect_url("poster")
    plays_inline = reflect_bool("playsinline")


@interface(tags="track")
class HTMLTrackElement(HTMLElement):
    NONE, LOADING, LOADED, ERROR = range(4)

    ready_state: Readonly[int] = 0

    kind = reflect_enum("kind", "subtitles captions descriptions chapters metadata", "subtitles", "metadata")
    src = reflect_url("src")
    srclang = reflect_string("srclang")
    label = reflect_string("label")
    default = reflect_bool("default")

    @attribute
    @same_object
    def track(self) -> TextTrack:
        return TextTrack(self.kind, self.label, self.srclang, self.attrs.get("id", ""), "disabled")
