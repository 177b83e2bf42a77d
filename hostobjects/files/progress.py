"""https://xhr.spec.whatwg.org/#concept-event-fire-progress"""

from __future__ import annotations

from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import ProgressEvent
from hostobjects.events.target import EventTarget


def fire_progress(target: EventTarget, type: str, loaded: int = 0, total: int = 0) -> None:
    if target.is_listening(type):
        dispatch(target, ProgressEvent(type, length_computable=total > 0, loaded=loaded, total=total))
