"""A select's options and which of them are selected.

Old pages fill and empty selects option by option, reading the length in between. So the list is kept up to date by
changes at either end, and the one selected option is remembered: each such step takes constant time.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hostobjects.dom import mutation
from hostobjects.dom.cloning import clone
from hostobjects.dom.collections import Search
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.node import Node
from hostobjects.forms.option import HTMLOptionElement
from hostobjects.html.reflection import note_state_change

if TYPE_CHECKING:
    from hostobjects.forms.select import HTMLSelectElement


class OptionList(Search):
    def __init__(self, select: HTMLSelectElement) -> None:
        super().__init__(select, self._scan)
        self.element = select
        self._options: list[HTMLOptionElement] | None = []
        self._picked: HTMLOptionElement | None = None
        """The selected option, where only one can be."""
        self._wants_default = self._lost_option = False
        self.display: Node | None = None
        """The `selectedcontent` element."""

    def _scan(self) -> Iterator[HTMLOptionElement]:
        return (
            each for each in self.element.descendants() if isinstance(each, HTMLOptionElement) and each.owner is self
        )

    def current(self) -> list[HTMLOptionElement]:
        if self._options is None:
            self._options = list(self._scan())
        return self._options

    def index_of(self, option: HTMLOptionElement) -> int:
        return self.current().index(option)

    def _is_last(self, node: Node) -> bool:
        while node is not self.element:
            if node.next_sibling is not None or node.parent_node is None:
                return False
            node = node.parent_node
        return True

    def inserted(self, option: HTMLOptionElement) -> None:
        if self._lost_option:
            self._lost_option = False
            self.settle()
        option.owner = self
        if self._options is not None and self._is_last(option):
            self._options.append(option)
        else:
            self._options = None
        if option.selectedness:
            self.select(option, True)
        elif self._picked is None:
            self._wants_default = True
            if not option.is_disabled:
                self.settle()

    def removed(self, option: HTMLOptionElement) -> None:
        if self._options and option in (self._options[0], self._options[-1]):
            self._options.pop(-1 if self._options[-1] is option else 0)
        else:
            self._options = None
        if option is self._picked:
            self._picked = None
        # The choice waits until it is read, or emptying the select would select each option in turn.
        self._wants_default = self._lost_option = True

    def select(self, option: HTMLOptionElement, selected: bool) -> None:
        option.selectedness = selected
        if "multiple" in self.element.attrs:
            return
        if selected:
            if self._picked is not None and self._picked is not option:
                self._picked.selectedness = False
            self._picked = option
        else:
            self._picked = None if self._picked is option else self._picked
            self._wants_default = True
            self.settle()

    def select_only(self, option: HTMLOptionElement | None) -> None:
        for each in self.selected():
            each.selectedness = False
        self._picked, self._wants_default = None, False
        if option is not None:
            option.selected = True
        note_state_change(self.element)

    def settle(self) -> None:
        """https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm"""
        if self._wants_default:
            self._wants_default = False
            if self._picked is None and self.element.is_drop_down:
                first = next((each for each in self._scan() if not each.is_disabled), None)
                if first is not None:
                    self.select(first, True)

    def recount(self) -> None:
        """Start again from the options' own state: of several selected ones, the last stays."""
        self._picked, self._wants_default = None, True
        for option in self.current():
            if option.selectedness:
                self.select(option, True)

    def show_selection(self) -> None:
        """https://html.spec.whatwg.org/multipage/form-elements.html#clone-an-option-into-a-selectedcontent"""
        if self.display is not None and "multiple" not in self.element.attrs:
            copies = DocumentFragment(self.element.node_document)
            for child in [child for option in self.selected() for child in option.children()]:
                mutation.insert(copies, clone(child, copies.node_document, True))
            mutation.replace_all(self.display, copies)

    def selected(self) -> list[HTMLOptionElement]:
        if "multiple" in self.element.attrs:
            return [each for each in self.current() if each.selectedness]
        self.settle()
        return [] if self._picked is None else [self._picked]
