"""https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.events.dispatch import fire
from hostobjects.html import focus
from hostobjects.html.attached import attached
from hostobjects.html.element import HTMLElement
from hostobjects.html.reflection import keyword_of, reflect_bool
from hostobjects.html.tasks import queue_element_task
from hostobjects.html.toggling import before_toggle, queue_toggle
from hostobjects.html.top_layer import TopLayer
from hostobjects.idl import UNDEFINED, DOMException, Undefined, Writable, attribute, interface, method


@interface(tags="dialog")
class HTMLDialogElement(HTMLElement):
    return_value: Writable[str] = ""
    is_modal = False
    _focused_before: Element | None = None

    open = reflect_bool("open")

    @attribute
    def closed_by(self) -> str:
        value = keyword_of(self, "closedby")
        return value if value in ("any", "closerequest", "none") else "closerequest" if self.is_modal else "none"

    @closed_by.setter
    def closed_by(self, value: str) -> None:
        self.set_attr("closedby", value)

    def _show(self, modal: bool) -> None:
        if self.open:
            if self.is_modal != modal:
                raise DOMException("the dialog is already open in the other mode", "InvalidStateError")
            return
        if modal and (not self.is_connected or self.is_popover_open or self.node_document.window is None):
            raise DOMException("a modal dialog must be in a shown document, and no open popover", "InvalidStateError")
        if not before_toggle(self, True) or self.open or (modal and not self.is_connected):
            return
        queue_toggle(self, True)
        self.set_attr("open", "")
        layer = attached(self.node_document, TopLayer)
        if modal:
            self.is_modal = True
            layer.modal_dialogs.append(self)
        self._focused_before = self.node_document.focused
        layer.hide_popovers_outside(self)
        focus.focus((None if "autofocus" in self.attrs else focus.focus_delegate(self)) or self)
        focus.drop_lost_focus(self.node_document)

    @method
    def show(self) -> None:
        self._show(modal=False)

    @method
    def show_modal(self) -> None:
        self._show(modal=True)

    @method
    def close(self, return_value: str | Undefined = UNDEFINED) -> None:
        if not self.open or not before_toggle(self, False) or not self.open:
            return
        queue_toggle(self, False)
        self.remove_attr("open")
        self._end_modality()
        if return_value is not UNDEFINED:
            self.return_value = return_value
        earlier, self._focused_before = self._focused_before, None
        if earlier is not None:
            focus.focus(earlier)
        queue_element_task(self, lambda: fire(self, "close"))

    @method
    def request_close(self, return_value: str | Undefined = UNDEFINED) -> None:
        if self.open and self.is_connected and fire(self, "cancel", cancelable=True):
            self.close(return_value)

    def _end_modality(self) -> None:
        if self.is_modal:
            self.is_modal = False
            attached(self.node_document, TopLayer).modal_dialogs.remove(self)

    def disconnected(self) -> None:
        if not self.node_document.world.is_moving:
            self._end_modality()
