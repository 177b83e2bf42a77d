"""The events of CSS animations and transitions."""

from __future__ import annotations

from hostobjects.events.event import Event, EventInit, constructor_taking
from hostobjects.idl import Double, Readonly, interface


class TimedEventInit(EventInit, total=False):
    elapsed_time: Double
    pseudo_element: str


class AnimationEventInit(TimedEventInit, total=False):
    animation_name: str


class TransitionEventInit(TimedEventInit, total=False):
    property_name: str


class TimedEvent:
    elapsed_time: Readonly[float] = 0
    pseudo_element: Readonly[str] = ""


@interface()
class AnimationEvent(Event, TimedEvent):
    """https://drafts.csswg.org/css-animations/#interface-animationevent"""

    animation_name: Readonly[str] = ""
    construct = constructor_taking(AnimationEventInit)


@interface()
class TransitionEvent(Event, TimedEvent):
    """https://drafts.csswg.org/css-transitions/#interface-transitionevent"""

    property_name: Readonly[str] = ""
    construct = constructor_taking(TransitionEventInit)
