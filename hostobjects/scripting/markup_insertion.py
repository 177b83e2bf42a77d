"""https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html"""

from __future__ import annotations

from hostobjects import urls
from hostobjects.dom import mutation
from hostobjects.dom.document import Document
from hostobjects.dom.element import Element
from hostobjects.events.dispatch import fire
from hostobjects.events.handler_names import event_type_of
from hostobjects.html.attached import attached
from hostobjects.idl import UNDEFINED, DOMException, Partial, Undefined
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.window.window import Window

document = Partial("Document")


def empty_for_writing(target: Document) -> None:
    for node in mutation.shadow_including_subtree(target):
        for key in node.attrs if isinstance(node, Element) else ():
            if key.startswith("on"):
                node.listeners_of(event_type_of(key))  # or it would become a handler later
        node.erase_listeners()
    if target.window is not None:
        target.window.erase_listeners()
    mutation.replace_all(target, None)
    target.mode = "no-quirks"


class _InertWriter:
    """Writes into a document that is not shown, where no script runs."""

    def __init__(self, target: Document) -> None:
        self._target = target
        self._parser: HTMLParser | None = None

    def open(self) -> HTMLParser:
        empty_for_writing(self._target)
        self._parser = HTMLParser(self._target, scripting=False)
        self._target.ready_state = "loading"
        return self._parser

    def write(self, text: str) -> None:
        parser = self._parser or self.open()
        parser.write(text)
        while parser.run() is not None:
            pass

    def close(self) -> None:
        if self._parser is not None:
            self._parser.run_to_end("")
            self._parser = None
            self._enter("interactive")
            fire(self._target, "DOMContentLoaded", bubbles=True)
            self._enter("complete")

    def _enter(self, state: str) -> None:
        self._target.ready_state = state
        fire(self._target, "readystatechange")


def _check(target: Document) -> None:
    if not target.is_html:
        raise DOMException("Only HTML documents can be written to.", "InvalidStateError")
    if target.markup_insertion_bans:
        raise DOMException("A custom element's constructor cannot write to the document.", "InvalidStateError")


def _writer_url(target: Document, window: Window) -> str:
    caller = window.agent.caller
    if not isinstance(caller, Window) or caller is window:
        return target.url
    if not caller.can_script(window):
        raise DOMException("Only a document of the same origin can be opened.", "SecurityError")
    return urls.without_fragment(caller.url)


@document.method
def open(self: Document, url: str = "", name: str = "", features: str | Undefined = UNDEFINED) -> object:
    if features is not UNDEFINED:
        if self.window is None:
            raise DOMException("The document has no window.", "InvalidAccessError")
        return self.window.open(url, name, features)
    _check(self)
    if self.loader is None or self.window is None:
        attached(self, _InertWriter).open()
    else:
        self.loader.open(_writer_url(self, self.window))
    return self


@document.method
def write(self: Document, *texts: str) -> None:
    _check(self)
    if self.loader is None or self.window is None:
        attached(self, _InertWriter).write("".join(texts))
    else:
        self.loader.write("".join(texts), _writer_url(self, self.window))


@document.method
def writeln(self: Document, *texts: str) -> None:
    write(self, *texts, "\n")


@document.method
def close(self: Document) -> None:
    _check(self)
    (self.loader or attached(self, _InertWriter)).close()


@document.getter
def current_script(self: Document) -> Element | None:
    return self.window.current_script if self.window else None
