"""`readyState` and `onreadystatechange`, by which a page learns that a script has loaded."""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import fire
from hostobjects.events.handlers import handlers
from hostobjects.idl import Partial

elements = Partial("HTMLElement", profile="ie7")
_handler = handlers("readystatechange")
elements.family(_handler.names, _handler.read, _handler.write)


@elements.getter
def ready_state(self: Element) -> str:
    if self.content_navigable is not None:
        return self.content_navigable.document.ready_state
    if self.local_name == "script" and "src" in self.attrs:
        return "loaded" if hasattr(self, "has_loaded") else "loading" if self.is_connected else "uninitialized"
    return "complete"


def announce_loaded(script: Element) -> bool:
    """Whether the page was listening. It then expects no `load` event, even if it has a handler for that."""
    vars(script)["has_loaded"] = True
    is_heard = script.is_listening("readystatechange")
    fire(script, "readystatechange")
    return is_heard
