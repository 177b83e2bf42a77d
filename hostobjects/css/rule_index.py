"""The rules of a sheet that are in force, filed by what an element must have for them to match."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hostobjects.css.descriptor_rules import CSSKeyframesRule, CSSPropertyRule
from hostobjects.css.grouping_rules import CSSGroupingRule, CSSImportRule, CSSLayerBlockRule, CSSLayerStatementRule
from hostobjects.css.rule import CSSNestedDeclarations, CSSRule, CSSStyleRule, HasDeclarations
from hostobjects.css.syntax import MAX_NESTING
from hostobjects.css.viewport import Viewport
from hostobjects.infra import split_on_whitespace

if TYPE_CHECKING:
    from hostobjects.css.sheet import CSSStyleSheet
    from hostobjects.dom.element import Element

Layer = tuple[object, ...]

ANY, ACROSS_SHADOW = "*", "::"
_ATTRIBUTE = re.compile(r"""(?<!\\)\[\s*+([-\w]*+)(?:[^]["'\\]++|"[^"\\]*+"|'[^'\\]*+')*+\]""")
_ARGUMENTS = re.compile(r"(?<!\\)\([^()\\]*+\)")
_HARD_TO_READ = re.compile(r"""\\[0-9a-f\s,>+~\\]|(?<!\\)[("'|]|/\*""")
_PART = re.compile(r"(^|[#.:\[])((?:[-\w\x80-\U0010ffff]|\\.)+)")
_KEY_PRIORITY = {"#": 0, ".": 1, "": 2, "[": 3}
# These change without any change to the tree, so the world's versions do not show it.
_HIDDEN_STATE = re.compile(
    r":(checked|indeterminate|defined|state|(in)?valid|in-range|out-of-range|placeholder-shown|modal|popover-open|dir)"
)


class Entry(NamedTuple):
    order: int
    selecting: CSSStyleRule
    declaring: HasDeclarations
    layer: Layer
    is_volatile: bool


class RuleIndex:
    def __init__(self, viewport: Viewport, rules: Iterable[CSSRule]) -> None:
        self.viewport = viewport
        self.entries: dict[str, list[Entry]] = {}
        self.layers: dict[Layer, None] = {}
        """In the order of their first mention."""
        self.registered: dict[str, CSSPropertyRule] = {}
        self.keyframes: set[str] = set()
        self.unloaded: list[CSSStyleSheet] = []
        self._count = 0
        self.add(rules)

    def add(self, rules: Iterable[CSSRule], layer: Layer = ()) -> None:
        for rule in rules:
            if isinstance(rule, CSSStyleRule):
                self._file(rule, rule, layer)
                if rule.may_have_children:
                    self.add(rule.children.rules, layer)
            elif isinstance(rule, CSSNestedDeclarations) and rule.owner.style_rule is not None:
                self._file(rule.owner.style_rule, rule, layer)
            elif isinstance(rule, CSSLayerBlockRule):
                self.add(rule.children.rules, self._declare(layer, rule.name))
            elif isinstance(rule, CSSGroupingRule) and rule.applies(self.viewport):
                self.add(rule.children.rules, layer)
            elif isinstance(rule, CSSLayerStatementRule):
                for name in rule.name_list:
                    self._declare(layer, name)
            elif isinstance(rule, CSSKeyframesRule):
                self.keyframes.add(rule.name)
            elif isinstance(rule, CSSPropertyRule):
                self.registered[rule.name] = rule
            elif isinstance(rule, CSSImportRule) and rule.applies(self.viewport) and (sheet := rule.imported):
                inner = layer if rule.layer_name is None else self._declare(layer, rule.layer_name)
                if sheet.request is None:
                    self.add(sheet.children.rules, inner)
                else:
                    self.unloaded.append(sheet)

    def _declare(self, layer: Layer, name: str) -> Layer:
        for part in name.split(".", MAX_NESTING) if name else [object()]:
            layer = (*layer, part)
            self.layers[layer] = None
        return layer

    def _file(self, selecting: CSSStyleRule, declaring: HasDeclarations, layer: Layer) -> None:
        self._count += 1
        text = selecting.prelude.lower()
        is_nested = selecting.owner.style_rule is not None
        entry = Entry(self._count, selecting, declaring, layer, is_nested or _HIDDEN_STATE.search(text) is not None)
        keys = _keys_of_selectors(text)
        if is_nested or ":host" in text or "::slotted" in text or "::part" in text:
            keys |= {ACROSS_SHADOW}
        for key in keys:
            self.entries.setdefault(key, []).append(entry)


@lru_cache(maxsize=16384)
def _keys_of_selectors(text: str) -> frozenset[str]:
    """Read from the text, so that a rule that no element comes near is never parsed. In doubt, the key is ANY."""
    if "[" in text:
        text = _ATTRIBUTE.sub(lambda match: "[" + ("" if "|" in match[0] else match[1]), text)
    if "(" in text:
        text = _ARGUMENTS.sub("", _ARGUMENTS.sub("", text))
    if _HARD_TO_READ.search(text):
        return frozenset([ANY])
    keys = set()
    for selector in text.split(","):
        subject = split_on_whitespace(ANY + " " + selector.replace(">", " ").replace("+", " ").replace("~", " "))[-1]
        parts = [(_KEY_PRIORITY[sign], sign + name) for sign, name in _PART.findall(subject) if sign != ":"]
        keys.add(min(parts)[1].replace("\\", "") if parts else ANY)
    return frozenset(keys)


def keys_of(element: Element) -> list[str]:
    keys = [ANY, element.local_name.lower()]
    for name, value in element.attrs.items():
        keys.append(f"[{name.lower()}")
        if name == "class":
            keys += [f".{each}" for each in split_on_whitespace(value.lower())]
        elif name == "id":
            keys.append(f"#{value.lower()}")
    return keys
