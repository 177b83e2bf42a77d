"""https://html.spec.whatwg.org/multipage/input.html#radio-button-group"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.node import Node
from hostobjects.dom.world import World
from hostobjects.html.attached import attached
from hostobjects.html.element_index import ElementIndex

if TYPE_CHECKING:
    from hostobjects.forms.input import HTMLInputElement


class _CheckedRadios:
    """The buttons that were checked when last seen, so that checking one needs no search of the tree.

    They are filed by name and form. One whose form could change without its hearing of it is filed under no form.
    """

    def __init__(self, world: World) -> None:
        self._files: dict[tuple[str, object], dict[HTMLInputElement, None]] = {}
        self._places: dict[HTMLInputElement, tuple[str, object]] = {}

    def add(self, radio: HTMLInputElement) -> None:
        self.discard(radio)
        place = radio.attrs["name"], radio.form if radio.is_connected and "form" not in radio.attrs else None
        self._places[radio] = place
        self._files.setdefault(place, {})[radio] = None

    def discard(self, radio: HTMLInputElement) -> None:
        if radio in self._places:
            del self._files[self._places.pop(radio)][radio]

    def near(self, radio: HTMLInputElement) -> list[HTMLInputElement]:
        name = radio.attrs.get("name", "")
        return [each for form in {radio.form, None} for each in self._files.get((name, form), ())]


def _inputs_by_name(root: Node) -> ElementIndex:
    return ElementIndex(root, ["input"], "name")


def _are_grouped(radio: HTMLInputElement, other: HTMLInputElement) -> bool:
    is_namesake = other.type == "radio" and other.name == radio.name
    return is_namesake and other.form is radio.form and other.root() is radio.root()


def group_of(radio: HTMLInputElement) -> list[HTMLInputElement]:
    if not radio.name:
        return [radio]
    return [each for each in attached(radio.root(), _inputs_by_name).get(radio.name) if _are_grouped(radio, each)]


def checked_in_group(radio: HTMLInputElement) -> list[HTMLInputElement]:
    known = attached(radio.node_document.world, _CheckedRadios).near(radio)
    others = [each for each in known if each is not radio and each.checkedness and _are_grouped(radio, each)]
    return [radio, *others] if radio.checkedness else others


def uncheck_rest_of_group(radio: HTMLInputElement) -> None:
    if not radio.name:
        return
    known = attached(radio.node_document.world, _CheckedRadios)
    known.add(radio)
    if radio.parent_node is not None:
        for other in checked_in_group(radio)[1:]:
            other.checkedness = False
            known.discard(other)
