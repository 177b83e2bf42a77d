"""Joins a page to its engine: realms, module maps and unhandled rejections. Pages without scripts never import it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.engine.engine import Engine
from emubrowser.engine.realm import Realm
from emubrowser.loading.module_map import ModuleMap
from hostobjects.events.dispatch import dispatch
from hostobjects.events.simple import PromiseRejectionEvent
from hostobjects.host import Steps
from hostobjects.idl import Terminated
from hostobjects.window.scope import GlobalScope
from hostobjects.window.window import Window

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent

_MOST_REALMS = 1000


class Scripting:
    def __init__(self, agent: PageAgent) -> None:
        self._agent = agent
        self.engine = Engine(agent, self, agent.resources.bytecode, agent.settings.max_memory)
        self._module_maps: dict[Realm, ModuleMap] = {}
        self._unhandled: dict[object, tuple[Realm, object]] = {}
        self._reported: dict[object, tuple[Realm, object]] = {}
        self._is_check_queued = False

    def start_realm(self, scope: GlobalScope) -> Realm:
        if len(self.engine.realms) >= _MOST_REALMS:
            raise Terminated("frames", f"the page ran scripts in more than {_MOST_REALMS} frames and workers")
        realm = self.engine.new_realm(scope)
        if journal := self._agent.journal:
            realm.installer.glue("seeded_random.js").call(*(journal.random.getrandbits(31) | 1 for _ in range(4)))
        if isinstance(scope, Window) and not scope.is_closed:
            document = scope.document
            objects = [name for name, elements in document.ids.items() if elements[0].exposes_name]
            scope.document_names_changed(*document.names, *objects)
            scope.frames_changed()
            if self._agent.device.profile == "ie7":
                from hostobjects.legacy import jscript

                jscript.start(scope)
        return realm

    def modules(self, realm: Any) -> ModuleMap:
        if realm not in self._module_maps:
            self._module_maps[realm] = ModuleMap(self._agent, realm)
        return self._module_maps[realm]

    def queue_microtask(self, steps: Steps) -> None:
        (self.engine.running or self.engine.realms[0]).operate("queueMicrotask", steps)

    def import_dynamically(self, realm: Realm, referrer: str, specifier: str, token: object) -> None:
        self.modules(realm).import_dynamically(referrer, specifier, token)

    def resolve_import(self, realm: Realm, referrer: str, specifier: str) -> str:
        return self.modules(realm).linked_name(referrer, specifier)

    def track_rejection(self, realm: Realm, promise: object, reason: object, handled: bool) -> None:
        """https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation"""
        if not handled:
            self._unhandled[promise] = realm, reason
        elif not self._unhandled.pop(promise, None) and (reported := self._reported.pop(promise, None)):
            event = PromiseRejectionEvent("rejectionhandled", promise=promise, reason=reported[1])
            self._agent.queue_task(reported[0].scope, partial(dispatch, reported[0].scope, event))

    def microtasks_done(self) -> None:
        if self._unhandled and not self._is_check_queued:
            self._is_check_queued = True
            self._agent.loop.queue(None, partial(self._report_rejections, list(self._unhandled)))

    def _report_rejections(self, promises: list[object]) -> None:
        for promise in promises:
            if promise not in self._unhandled:
                continue
            realm, reason = self._unhandled[promise]
            event = PromiseRejectionEvent("unhandledrejection", cancelable=True, promise=promise, reason=reason)
            text, url, line, column = realm.scope.locate_error(reason)
            if url in realm.scope.muted_scripts or dispatch(realm.scope, event):
                self._agent.note_error(f"{text} (in a promise)", url, line, column)
            if unhandled := self._unhandled.pop(promise, None):
                self._reported[promise] = unhandled
        self._is_check_queued = False
