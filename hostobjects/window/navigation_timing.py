"""When a document reached each stage of loading. https://w3c.github.io/navigation-timing/"""

from __future__ import annotations

from hostobjects.idl import Partial, PlatformObject, Readonly, attribute, interface, method
from hostobjects.idl.members import script_name
from hostobjects.window.performance_entries import PerformanceEntry
from hostobjects.window.scope import GlobalScope

_MILESTONES = [
    "navigation_start",
    "fetch_start",
    "domain_lookup_start",
    "domain_lookup_end",
    "connect_start",
    "connect_end",
    "request_start",
    "response_start",
    "response_end",
    "dom_loading",
]
_LATER_MILESTONES = [
    "dom_interactive",
    "dom_content_loaded_event_start",
    "dom_content_loaded_event_end",
    "dom_complete",
    "load_event_start",
    "load_event_end",
    "redirect_start",
    "redirect_end",
    "unload_event_start",
    "unload_event_end",
    "secure_connection_start",
]
_NAVIGATION_MILESTONES = _MILESTONES[1:-1] + _LATER_MILESTONES


@interface()
class PerformanceTiming(PlatformObject):
    """The document arrives at its time origin. The loader sets the later milestones."""

    def __init__(self, scope: GlobalScope) -> None:
        self.times = dict.fromkeys(map(script_name, _MILESTONES), int(scope.time_origin))
        self._scope = scope

    def read(self, name: str) -> float:
        return self.times.get(name) or int(self._scope.milestones.get(name, 0))

    @method
    def to_json(self) -> object:
        return {name: self.read(name) for name in map(script_name, _MILESTONES + _LATER_MILESTONES)}


def _milestone(name: str) -> property:
    def read(self: PerformanceTiming | PerformanceNavigationTiming) -> float:
        return self.read(name)

    return attribute(read)


timing_milestones = Partial("PerformanceTiming")
timing_milestones.attributes(**{key: _milestone(script_name(key)) for key in _MILESTONES + _LATER_MILESTONES})


@interface()
class PerformanceNavigationTiming(PerformanceEntry):
    """https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming"""

    entry_type, start_time = "navigation", 0
    initiator_type: Readonly[str] = "navigation"
    redirect_count: Readonly[int] = 0
    type: Readonly[str]

    def __init__(self, scope: GlobalScope) -> None:
        self._scope, self.name = scope, scope.url
        self.type = ("navigate", "reload", "back_forward")[scope.navigation_type]

    @property
    def duration(self) -> float:  # type: ignore[override]
        return self.read("loadEventEnd")

    def read(self, name: str) -> float:
        return self._scope.milestones.get(name, self._scope.time_origin) - self._scope.time_origin

    @method
    def to_json(self) -> object:
        times = {name: self.read(name) for name in map(script_name, _NAVIGATION_MILESTONES)}
        return {**self.basics(), "type": self.type, **times}


navigation_milestones = Partial("PerformanceNavigationTiming")
navigation_milestones.attributes(**{key: _milestone(script_name(key)) for key in _NAVIGATION_MILESTONES})


@interface()
class PerformanceNavigation(PlatformObject):
    TYPE_NAVIGATE, TYPE_RELOAD, TYPE_BACK_FORWARD = range(3)
    type: Readonly[int]
    redirect_count: Readonly[int] = 0

    def __init__(self, type: int) -> None:
        self.type = type
