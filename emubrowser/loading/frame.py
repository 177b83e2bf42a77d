"""A window or frame: the documents that it shows in turn, and its place among the others. Implements Navigable."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from emubrowser.loading.content import Content
from emubrowser.loading.document_loader import DocumentLoader
from emubrowser.loading.navigation import Navigation
from emubrowser.loading.session_history import SessionHistory
from hostobjects.dom import mutation
from hostobjects.dom.document import Document, HTMLDocument, XMLDocument
from hostobjects.dom.element import Element
from hostobjects.dom.factory import new_element
from hostobjects.events.dispatch import dispatch, fire
from hostobjects.events.event import Event
from hostobjects.events.simple import PageTransitionEvent
from hostobjects.host import HistoryEntry, HistoryHandling, Navigable, Steps
from hostobjects.infra import ascii_lower
from hostobjects.network import Response
from hostobjects.referrers import parse_policy
from hostobjects.window.origins import new_opaque_origin, origin_for, same_origin
from hostobjects.window.window import Window

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent

MOST_FRAMES, DEEPEST_FRAME, MOST_WINDOWS = 1000, 10, 8
_RELOAD, _TRAVERSAL = 1, 2


class Frame(Navigable):
    parent: Frame | None
    window: Window

    def __init__(
        self,
        agent: PageAgent,
        parent: Frame | None = None,
        container: Element | None = None,
        opener: Frame | None = None,
    ) -> None:
        self.agent, self.parent, self.container, self.opener = agent, parent, container, opener
        self.name = container.attrs.get("name", "") if container else ""
        self.closed, self.is_popup = False, opener is not None
        self.target_origin: str | None = None
        self.is_initial = True
        """Whether it still shows the blank document that it was made with."""
        self.is_opened_by_script = opener is not None and agent.script_is_running
        self.response = Response("about:blank")
        self.history: SessionHistory = parent.history if parent else SessionHistory()
        self._entry = HistoryEntry("about:blank", object())
        self.child_frames: list[Frame] = []
        self._release_parent: Steps | None = None
        self.navigation = Navigation(self)
        self._predecessors: list[Window] = []
        """The windows that it showed before, which scripts may still hold."""
        self._children_made = 0
        self._place = (parent._entry.document_key, parent._children_made) if parent else object()
        is_back = parent is not None and parent.window.navigation_type == _TRAVERSAL and not agent.script_is_running
        self._to_restore = self.history.current(self._place) if is_back else None
        if self._to_restore is None:
            self.history.entries.pop(self._place, None)
            self.history.add(self._place, self._entry, None)
        if parent is None:
            agent.windows.append(self)
        creator = parent or opener
        document = self._show(HTMLDocument(agent.world), creator.document if creator else None, None, None)
        document.mode, self.window.referrer = "quirks", creator.document.url if creator else ""
        mutation.insert(document, root := new_element(document, "html"))
        for name in "head", "body":
            mutation.insert(root, new_element(document, name))

    @property
    def document(self) -> Document:
        return self.window.document

    @property
    def top(self) -> Frame:
        return self.parent.top if self.parent else self

    def children(self) -> list[Navigable]:
        """In the order of their creation, as in Chromium, and without those in shadow trees."""
        if not self.agent.world.has_shadow_trees:
            return list(self.child_frames)
        return [child for child in self.child_frames if child.container and child.container.root() is self.document]

    def subtree(self) -> Iterator[Frame]:
        yield self
        for child in list(self.child_frames):
            yield from child.subtree()

    def create_child(self, container: Element) -> Frame | None:
        agent, depth, ancestor = self.agent, 0, self.parent
        while ancestor is not None:
            depth, ancestor = depth + 1, ancestor.parent
        if not agent.settings.frames:
            return None
        if depth >= DEEPEST_FRAME or agent.frames_made >= MOST_FRAMES:
            agent.note_limit("frames", f"frames are limited to {MOST_FRAMES} a page, and {DEEPEST_FRAME} deep")
            return None
        agent.frames_made += 1
        self.child_frames.append(child := Frame(agent, self, container))
        self._children_made += 1
        self.window.frames_changed()
        return child

    def choose(self, target: str) -> Frame | None:
        """https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable"""
        keywords = {"": self, "_self": self, "_parent": self.parent or self, "_top": self.top}
        if (keyword := ascii_lower(target)) in keywords:
            return keywords[keyword]
        for root in (self, self.top, *self.agent.windows) if keyword != "_blank" else ():
            if found := next((frame for frame in root.subtree() if frame.name == target), None):
                return found
        if len(self.agent.windows) >= MOST_WINDOWS or not self.permits("allow-popups"):
            return None
        opened = Frame(self.agent, opener=self)
        opened.name = "" if keyword == "_blank" else target
        return opened

    @property
    def is_sandboxed(self) -> bool:
        return not self.permits("")

    def permits(self, token: str) -> bool:
        allowed = self._sandbox_tokens is None or token in self._sandbox_tokens
        return allowed and (self.parent is None or self.parent.permits(token))

    def navigate(
        self,
        url: str,
        source: Document,
        history: HistoryHandling = "auto",
        *,
        body: bytes | None = None,
        content_type: str | None = None,
        srcdoc: str | None = None,
        referrer_policy: str = "",
    ) -> None:
        self.navigation.start(url, source, history, body, content_type, srcdoc, referrer_policy)

    def restore(self) -> bool:
        entry, self._to_restore = self._to_restore, None
        if entry is not None:
            self.navigation.revisit(entry, is_reload=False)
        return entry is not None

    def reload(self) -> None:
        self.navigation.revisit(self._entry, is_reload=True)

    def stop(self) -> None:
        self.navigation.cancel()

    @property
    def history_entry(self) -> HistoryEntry:
        return self._entry

    @property
    def history_length(self) -> int:
        return len(self.history.steps())

    def enter(self, entry: HistoryEntry, handling: str) -> None:
        """Make `entry` current. With "push" or "replace" it is new."""
        if handling in ("push", "replace"):
            self.history.add(self._place, entry, self._entry if handling == "replace" or self.is_initial else None)
        self._entry, self.document.url = entry, entry.url
        self.window.history_state = None if entry.state is None else self.window.realm.clone(entry.state)

    def update_history(self, url: str, state: object, replace: bool) -> None:
        if self.agent.sandbox is not None:
            self.navigation.capture_route(url)
        old = self._entry
        entry = HistoryEntry(url, old.document_key, 0, state, old.srcdoc, old.scroll_restoration, old.referrer)
        self.enter(entry, "replace" if replace else "push")

    def traverse(self, delta: int) -> None:
        def move() -> None:
            if self.history.move(delta):
                for frame in self.top.subtree():
                    entry = self.history.current(frame._place)
                    if not frame.closed and entry is not None and entry is not frame.history_entry:
                        frame.navigation.revisit(entry, is_reload=False)

        self.agent.set_timer(self.top.window, 1, move)

    def commit(
        self, response: Response, content: Content, entry: HistoryEntry, handling: str, initiator: Document | None
    ) -> None:
        """Replace the document. The initiator lends its origin to about:blank and srcdoc."""
        if content.kind == "xml" and "<?xml-stylesheet" in content.text and self.agent.settings.js:
            from emubrowser.loading.styled_xml import transformed

            content = transformed(content, response.url, self)
        reusable = self.window if self.is_initial and self is not self.agent.top else None
        self._unload()
        if self.closed:
            return
        document = (XMLDocument if content.kind == "xml" else HTMLDocument)(self.agent.world, response.url)
        document.content_type, document.encoding = content.content_type, content.encoding
        self._show(document, initiator if response.url.startswith("about:") else None, response, reusable)
        self.response = response
        self.enter(entry, handling)
        document.target_fragment = entry.url.partition("#")[2]
        self.is_initial = False
        self.window.navigation_type = {"reload": _RELOAD, "traverse": _TRAVERSAL}.get(handling, 0)
        self._children_made = 0
        self.window.referrer = self.navigation.referrer
        if self is self.agent.top:
            self.agent.loop.is_loading = self.navigation.reloads <= 1
        loader = self._loader
        self.agent.run_injected_scripts(self.window)
        if refresh := response.header("refresh"):
            loader.refresh(refresh)
        loader.start(content)

    def delay_parent(self) -> None:
        if self._release_parent is None and self.parent and self.parent.document.loader:
            self._release_parent = self.parent.document.loader.delay_load()

    def finish_loading(self, fires_load: bool) -> None:
        """The document is as loaded as it will be, or a navigation came to nothing."""
        if self is self.agent.top and self.agent.loop.is_loading:
            self.agent.loop.extend_horizon()
            self.agent.loop.is_loading = False
        if fires_load and self.container is not None and self.target_origin is None:
            has_failed = self.container.local_name == "object" and (self.is_initial or not self.response.ok)
            fire(self.container, "error" if has_failed else "load")
        if self._release_parent is not None and self.target_origin is None:
            release, self._release_parent = self._release_parent, None
            release()

    def destroy(self) -> None:
        if self.closed:
            return
        self.closed = True
        self.navigation.cancel()
        self._unload()
        self.window.shut_down()
        (self.parent.child_frames if self.parent else self.agent.windows).remove(self)
        if self.parent is not None:
            self.parent.window.frames_changed()
        self.container = None
        self.finish_loading(fires_load=False)

    def _show(
        self, document: Document, creator: Document | None, response: Response | None, reusable: Window | None
    ) -> Document:
        container = self.container
        sandbox = container.attrs.get("sandbox") if container and container.local_name == "iframe" else None
        self._sandbox_tokens = None if sandbox is None else ascii_lower(sandbox).split()  # fixed for each document
        document.origin = creator.origin if creator else origin_for(document.url)
        if not self.permits("allow-same-origin"):
            document.origin = new_opaque_origin()
        document.inherited_base_url = creator.base_url if creator else None
        # Scripts may have prepared the first window before its real document came.
        if reusable is not None and same_origin(reusable.security_origin, document.origin):
            reusable.document = document
        else:
            if response is not None:
                self.window.shut_down()
                self._predecessors += [self.window] if self.window.has_realm else []
            self.window = Window(self.agent, self, document)
        window = document.window = self.window
        window.runs_scripts = self.agent.settings.js and self.permits("allow-scripts")
        window.domain = creator.window.domain if creator and creator.window else None
        for old in self._predecessors:
            old.realm.stand_in_for(window if old.can_script(window) else old)
        document.referrer_policy = creator.referrer_policy if creator else ""
        if response is not None:
            document.last_modified_header = response.header("last-modified")
            document.referrer_policy = parse_policy(response.header("referrer-policy") or document.referrer_policy)
        self._loader = DocumentLoader(self)
        document.loader = self._loader
        return document

    def _unload(self) -> None:
        """https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document"""
        window, document = self.window, self.document
        if window.is_unloading:
            return
        window.is_unloading = True
        try:
            if window.has_loaded or (document.ready_state == "complete" and not self.is_initial):
                dispatch(window, PageTransitionEvent("pagehide", bubbles=True, cancelable=True), legacy_target=document)
                document.is_hidden = True
                fire(document, "visibilitychange", bubbles=True)
            if window.listeners:
                dispatch(window, Event("unload"), legacy_target=document)
            for child in list(self.child_frames):
                if child.container is not None:
                    child.container.content_navigable = None
                child.destroy()
        finally:
            window.is_unloading = False
        self._loader.discard()
        document.window = document.loader = None
