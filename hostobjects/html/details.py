"""https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element"""

from __future__ import annotations

from hostobjects.html.element import HTMLElement, html_descendants
from hostobjects.html.reflection import reflect_bool, reflect_string
from hostobjects.html.toggling import queue_toggle
from hostobjects.idl import interface


@interface(tags="details")
class HTMLDetailsElement(HTMLElement):
    name = reflect_string("name")
    open = reflect_bool("open")

    def _open_rivals(self) -> list[HTMLElement]:
        """Of the elements that share a name, only one may be open."""
        if not (self.open and (name := self.attrs.get("name"))):
            return []
        group = (each for each in html_descendants(self.root(), "details") if each.attrs.get("name") == name)
        return [each for each in group if each is not self and "open" in each.attrs]

    def created(self, by_parser: bool) -> None:
        if self.open:
            queue_toggle(self, True)

    def after_connection(self) -> None:
        if self._open_rivals():
            self.remove_attr("open")

    def attribute_changed(self, key: str, old: str | None, new: str | None) -> None:
        if key == "name":
            self.after_connection()
        elif key == "open" and (old is None) != (new is None):
            queue_toggle(self, new is not None)
            for rival in self._open_rivals():
                rival.remove_attr("open")
