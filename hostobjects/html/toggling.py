"""The events of things that open and close: details, dialogs and popovers."""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import ToggleEvent
from hostobjects.html.attached import attached
from hostobjects.html.tasks import queue_element_task

_STATES = "closed", "open"


def before_toggle(element: Element, opening: bool) -> bool:
    """False if a listener forbids the opening."""
    event = ToggleEvent("beforetoggle", cancelable=opening, old_state=_STATES[not opening], new_state=_STATES[opening])
    return dispatch(element, event)


class _ToggleTracker:
    def __init__(self, element: Element) -> None:
        self.pending: ToggleEvent | None = None


def queue_toggle(element: Element, opening: bool) -> None:
    """Changes made before the task runs give one event, from the first state to the last."""
    tracker = attached(element, _ToggleTracker)
    old_state = _STATES[not opening] if tracker.pending is None else tracker.pending.old_state
    event = tracker.pending = ToggleEvent("toggle", old_state=old_state, new_state=_STATES[opening])

    def fire_if_last() -> None:
        if tracker.pending is event:
            tracker.pending = None
            dispatch(element, event)

    queue_element_task(element, fire_if_last)
