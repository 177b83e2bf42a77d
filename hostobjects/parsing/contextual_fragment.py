"""https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-range-createcontextualfragment"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.character_data import CharacterData
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.idl import Partial
from hostobjects.parsing.building import is_script
from hostobjects.parsing.markup_members import parse_content_for

if TYPE_CHECKING:
    from hostobjects.dom.range import Range

ranges = Partial("Range")


@ranges.method
def create_contextual_fragment(self: Range, markup: str) -> DocumentFragment:
    """Unlike those from `innerHTML`, its scripts run when they are inserted."""
    node = self.start.node
    fragment = parse_content_for((node.parent_node or node) if isinstance(node, CharacterData) else node, markup)
    for element in filter(is_script, fragment.descendant_elements()):
        vars(element).update(already_started=False, parser_inserted=False)
    return fragment
