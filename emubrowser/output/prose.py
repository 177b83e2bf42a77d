"""Text and Markdown: what a reader is shown, with shadow trees composed and frames in place."""

from __future__ import annotations

import copy

import turbohtml
from lxml import etree

from emubrowser.output.capture import FRAME_TAGS
from emubrowser.output.tree import Element, ResultTree, is_shadow_root

_NEVER_SHOWN = ("head", "title", "script", "style", "template", "noembed", "noframes", "datalist")
_SHOWN_AS = {
    **dict.fromkeys(("html", "body", "frameset", *FRAME_TAGS), "div"),
    **dict.fromkeys(("xmp", "plaintext", "listing"), "pre"),
}
_TABLE_PARTS = ("caption", "thead", "tbody", "tfoot", "tr", "td", "th")


def to_text(tree: ResultTree, element: Element) -> str:
    return _as_shown(tree, copy.deepcopy(element)).to_text()


def to_markdown(tree: ResultTree, element: Element) -> str:
    duplicate = copy.deepcopy(element)
    for tag, name in (("a", "href"), ("img", "src")):
        for original, each in zip(element.iter(tag), duplicate.iter(tag), strict=True):
            if (url := original.get(name)) is not None:
                each.set(name, tree.resolve(original, url) or url)
    return _as_shown(tree, duplicate).to_markdown()


def _as_shown(tree: ResultTree, root: Element) -> turbohtml.Document:
    """Consumes `root`. turbohtml's converters know elements only in a tree that it parsed as HTML."""
    if root.tag in _NEVER_SHOWN:  # Asked for by name, so wanted.
        root.tag = "pre" if root.tag in ("script", "style") else "div"
    _compose_shadow_trees(root)
    hidden = (*_NEVER_SHOWN, "noscript") if tree.capture.scripting else _NEVER_SHOWN
    etree.strip_elements(root, *hidden, with_tail=False)
    etree.strip_tags(root, "slot")
    for element in list(root.iter(*_SHOWN_AS)):
        if element.tag in FRAME_TAGS:
            element.text = None
        element.tag = _SHOWN_AS[element.tag]
    for control in root.iter("option", "button", "textarea"):
        control.tail = f" {control.tail or ''}"
    markup = etree.tostring(root, method="html", encoding="unicode", with_tail=False)
    return turbohtml.parse(("<table>" if root.tag in _TABLE_PARTS else "") + markup, positions=False)


def _compose_shadow_trees(root: Element) -> None:
    """https://drafts.csswg.org/css-scoping/#flat-tree"""
    slots: dict[Element, dict[str, Element]] = {
        template: {} for template in root.iterdescendants("template") if is_shadow_root(template)
    }
    if not slots:
        return
    for slot in root.iter("slot"):
        if (template := next(slot.iterancestors("template"), None)) in slots:
            slots[template].setdefault(slot.get("name", ""), slot)
    # Outermost first, so that a slot is filled before it is passed on to a slot further in.
    for shadow, slot_named in slots.items():
        _distribute(shadow, slot_named)
        shadow.tag = "slot"  # Like the slots, it will be replaced by its content.


def _distribute(shadow: Element, slot_named: dict[str, Element]) -> None:
    """Move the host's own children into the slots that they name. The others are not shown."""
    host = shadow.getparent()
    assert host is not None
    assigned: dict[str, list[Element]] = {}
    for child in [shadow, *shadow.itersiblings()]:
        tail, child.tail = child.tail, None
        if child is not shadow:
            host.remove(child)
            if isinstance(child.tag, str):
                assigned.setdefault(child.get("slot", ""), []).append(child)
        if tail:
            wrapper = etree.Element("slot")
            wrapper.text = tail
            assigned.setdefault("", []).append(wrapper)
    for name, children in assigned.items():
        if (slot := slot_named.get(name)) is not None:
            slot.text = None
            slot[:] = children
