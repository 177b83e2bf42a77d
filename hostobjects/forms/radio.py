"""https://html.spec.whatwg.org/multipage/input.html#radio-button-group"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.dom.world import World
from hostobjects.html.attached import attached

if TYPE_CHECKING:
    from hostobjects.forms.input import HTMLInputElement


def _checked_radios(world: World) -> dict[str, dict[HTMLInputElement, None]]:
    """By name, the buttons that were checked when last seen, so that checking one needs no search of the tree."""
    return {}


def _are_grouped(radio: HTMLInputElement, other: Any) -> bool:
    if other.attrs.get("name") != radio.attrs["name"] or other.local_name != "input":
        return False
    return getattr(other, "type", None) == "radio" and other.form is radio.form and other.root() is radio.root()


def group_of(radio: HTMLInputElement) -> list[HTMLInputElement]:
    if not radio.attrs.get("name") or radio.parent_node is None:
        return [radio]
    return [each for each in radio.root().descendant_elements() if _are_grouped(radio, each)]  # type: ignore[misc]


def checked_in_group(radio: HTMLInputElement) -> list[HTMLInputElement]:
    known = attached(radio.node_document.world, _checked_radios).get(radio.attrs.get("name", ""), ())
    others = [each for each in known if each is not radio and each.checkedness and _are_grouped(radio, each)]
    return [radio, *others] if radio.checkedness else others


def uncheck_rest_of_group(radio: HTMLInputElement) -> None:
    if not (name := radio.attrs.get("name")):
        return
    known = attached(radio.node_document.world, _checked_radios).setdefault(name, {})
    known[radio] = None
    if radio.parent_node is not None:
        for other in checked_in_group(radio)[1:]:
            other.checkedness = False
            del known[other]
