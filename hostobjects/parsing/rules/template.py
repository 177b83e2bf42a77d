"""Templates and declarative shadow roots. https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.dom.fragment import ShadowRoot
from hostobjects.idl import DOMException
from hostobjects.infra import ascii_lower
from hostobjects.parsing.modes import (
    AFTER_HEAD,
    IN_BODY,
    IN_COLUMN_GROUP,
    IN_HEAD,
    IN_ROW,
    IN_TABLE,
    IN_TABLE_BODY,
    IN_TEMPLATE,
    Attrs,
)
from hostobjects.parsing.rules.head import HEAD_CONTENT
from hostobjects.parsing.tree import Tree

_MODE_FOR_FIRST_TAG = {
    **dict.fromkeys(["caption", "colgroup", "tbody", "tfoot", "thead"], IN_TABLE),
    "col": IN_COLUMN_GROUP,
    "tr": IN_TABLE_BODY,
    "td": IN_ROW,
    "th": IN_ROW,
}


@IN_HEAD.on_start("template")
def _open_template(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.push_marker()
    tree.frameset_ok = False
    tree.mode = IN_TEMPLATE
    tree.template_modes.append(IN_TEMPLATE)
    may_attach = tree.allows_shadow_roots and len(tree.open.names) > 1
    if may_attach and (shadow := _declare_shadow(tree.open.elements[-1], attrs)):
        # Slots are assigned by a watcher.
        tree.watchers = tree.document.world.watchers
        template = tree.create(shadow, name, attrs)
        template.template_content = shadow
        tree.open.push(template, name)
    else:
        tree.insert(name, attrs)


def _declare_shadow(host: Element, attrs: Attrs) -> ShadowRoot | None:
    mode = ascii_lower(attrs.get("shadowrootmode", ""))
    if mode not in ("open", "closed") or host.shadow is not None:
        return None
    from hostobjects.dom.shadow import attach_shadow

    try:
        return attach_shadow(
            host,
            mode,
            clonable="shadowrootclonable" in attrs,
            serializable="shadowrootserializable" in attrs,
            delegates_focus="shadowrootdelegatesfocus" in attrs,
            declarative=True,
        )
    except DOMException:
        return None


@IN_HEAD.on_end("template")
def _close_template(tree: Tree, name: str) -> None:
    if tree.in_template:
        tree.open.pop_to_depth(tree.open.depths[name][-1])
        tree.clear_to_marker()
        tree.template_modes.pop()
        tree.reset_mode()


def _first_tag(tree: Tree, name: str, attrs: Attrs) -> None:
    tree.mode = tree.template_modes[-1] = _MODE_FOR_FIRST_TAG.get(name, IN_BODY)
    tree.mode.start(tree, name, attrs)


IN_TEMPLATE.other_start = _first_tag
IN_TEMPLATE.text = lambda tree, data: IN_BODY.text(tree, data)
IN_TEMPLATE.on_start(HEAD_CONTENT)(IN_HEAD.start)
IN_TEMPLATE.on_end("template")(_close_template)
AFTER_HEAD.on_end("template")(_close_template)
