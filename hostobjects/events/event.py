"""https://dom.spec.whatwg.org/#interface-event"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from hostobjects.idl import Current, PlatformObject, Readonly, Unforgeable, attribute, constructor, interface, method

if TYPE_CHECKING:
    from hostobjects.events.target import EventTarget
    from hostobjects.host import Realm
    from hostobjects.window.scope import GlobalScope


class EventInit(TypedDict, total=False):
    bubbles: bool
    cancelable: bool
    composed: bool


class PathEntry(NamedTuple):
    """https://dom.spec.whatwg.org/#event-path"""

    invocation_target: EventTarget
    target: EventTarget
    """The event's target as this entry's listeners see it."""
    related_target: EventTarget | None
    in_shadow_tree: bool = False
    closed_depth_change: int = 0
    """1 for the slot by which the event enters a closed tree, -1 for the closed root by which it leaves one."""


def constructor_taking(dictionary: type) -> Any:
    """The constructor of an event interface: each member of the dictionary sets the attribute of the same name."""

    def construct_optional(cls: type[Event], scope: Current[GlobalScope], type: str, init: Any = None) -> Event:
        return cls(type, **init or {}).stamped(scope)

    def construct_required(cls: type[Event], scope: Current[GlobalScope], type: str, init: Any) -> Event:
        return cls(type, **init).stamped(scope)

    construct = construct_required if vars(dictionary)["__required_keys__"] else construct_optional
    construct.__annotations__["init"] = dictionary
    return classmethod(constructor(construct))


@interface(exposed="all")
class Event(PlatformObject):
    NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE = range(4)

    type: Readonly[str]
    target: Readonly[EventTarget | None] = None
    current_target: Readonly[EventTarget | None] = None
    event_phase: Readonly[int] = 0
    bubbles: Readonly[bool]
    cancelable: Readonly[bool]
    composed: Readonly[bool]
    default_prevented: Readonly[bool] = False
    is_trusted: Unforgeable[bool] = False
    time_stamp: Readonly[float] = 0.0

    related_target: EventTarget | None = None
    path: Sequence[PathEntry] = ()
    is_initialized = True
    is_dispatching = is_stopped = is_stopped_immediately = in_passive_listener = False
    can_activate = False
    """Whether a `click` of this class runs activation behaviour."""

    construct = constructor_taking(EventInit)

    def __init__(
        self, type: str, *, bubbles: bool = False, cancelable: bool = False, composed: bool = False, **fields: Any
    ) -> None:
        """`fields` set a subclass's attributes, whose defaults are in its body."""
        self.type, self.bubbles, self.cancelable, self.composed = type, bubbles, cancelable, composed
        for name, value in fields.items():
            setattr(self, name, value)

    def stamped(self, scope: GlobalScope) -> Event:
        self.time_stamp = round(scope.agent.now() - scope.time_origin, 3)
        return self

    @attribute
    def src_element(self) -> EventTarget | None:
        return self.target

    @method
    def composed_path(self) -> list[EventTarget]:
        """https://dom.spec.whatwg.org/#dom-event-composedpath"""
        targets = [entry.invocation_target for entry in self.path]
        if self.current_target is None or not any(entry.closed_depth_change for entry in self.path):
            return targets
        # An entry is hidden if it lies deeper in closed trees than some entry between it and the current one.
        depths, depth = [], 0
        for entry in self.path:
            depths.append(depth + max(entry.closed_depth_change, 0))
            depth += entry.closed_depth_change
        here = targets.index(self.current_target)
        visible = {here}
        for indexes in range(here, -1, -1), range(here, len(targets)):
            ceiling = depths[here]
            for index in indexes:
                if depths[index] <= ceiling:
                    ceiling = depths[index]
                    visible.add(index)
        return [targets[index] for index in sorted(visible)]

    @method
    def stop_propagation(self) -> None:
        self.is_stopped = True

    @method
    def stop_immediate_propagation(self) -> None:
        self.is_stopped = self.is_stopped_immediately = True

    @attribute
    def cancel_bubble(self) -> bool:
        return self.is_stopped

    @cancel_bubble.setter
    def cancel_bubble(self, value: bool) -> None:
        self.is_stopped |= value

    @method
    def prevent_default(self) -> None:
        if self.cancelable and not self.in_passive_listener:
            self.default_prevented = True

    @attribute
    def return_value(self) -> bool:
        return not self.default_prevented

    @return_value.setter
    def return_value(self, value: bool) -> None:
        if not value:
            self.prevent_default()

    @method
    def init_event(self, type: str, bubbles: bool = False, cancelable: bool = False) -> None:
        self.initialize(type, bubbles, cancelable)

    def initialize(self, type: str, bubbles: bool, cancelable: bool, **fields: Any) -> None:
        """What every legacy `init...Event` method does. https://dom.spec.whatwg.org/#concept-event-initialize"""
        if not self.is_dispatching:
            Event.__init__(self, type, bubbles=bubbles, cancelable=cancelable, composed=self.composed, **fields)
            self.is_initialized, self.target = True, None
            self.is_stopped = self.is_stopped_immediately = self.default_prevented = self.is_trusted = False

    def handler_arguments(self, target: EventTarget) -> tuple[object, ...]:
        """What an `on...` handler is called with."""
        return (self,)

    def take_handler_result(self, target: EventTarget, result: object, realm: Realm) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm"""
        if result is False and self.type != "beforeunload":
            self.prevent_default()
