"""https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-range-createcontextualfragment"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.character_data import CharacterData
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.idl import Partial
from hostobjects.parsing.markup_members import parse_content_for
from hostobjects.scripting.script_element import ScriptElement

if TYPE_CHECKING:
    from hostobjects.dom.range import Range

ranges = Partial("Range")


@ranges.method
def create_contextual_fragment(self: Range, markup: str) -> DocumentFragment:
    """Unlike those from `innerHTML`, its scripts run when they are inserted."""
    node = self.start.node
    fragment = parse_content_for((node.parent_node or node) if isinstance(node, CharacterData) else node, markup)
    for element in fragment.descendant_elements():
        if isinstance(element, ScriptElement):
            element.already_started = element.parser_inserted = False
    return fragment
