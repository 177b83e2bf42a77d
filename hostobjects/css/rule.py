"""Rules, lists of rules, and style rules. https://drafts.csswg.org/cssom/#css-rules

Everything is parsed when first needed. A style rule's selector is checked only once the cascade tries it or a script
looks at the list, so `CSSRuleList.rules` may still hold rules that `valid_rules` drops.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from hostobjects.css.block import Block, declarations_in, shared_block
from hostobjects.css.declaration import CSSStyleDeclaration
from hostobjects.css.scanner import Statement, statements, trimmed
from hostobjects.css.syntax import MAX_NESTING, Invalid
from hostobjects.idl import (
    DOMException,
    NullToEmpty,
    PlatformObject,
    Readonly,
    UnsignedLong,
    attribute,
    interface,
    method,
    put_forwards,
    same_object,
)
from hostobjects.selectors.model import SelectorList, serialize
from hostobjects.selectors.parser import SelectorParser, selector_tokens

if TYPE_CHECKING:
    from hostobjects.css.sheet import CSSStyleSheet

_AT_KEYWORD = re.compile(r"@([-\w]+)")
_AT_RULES: dict[tuple[str, bool], type[CSSRule]] = {}
IMPORTS, NAMESPACES, BODY = range(3)


@interface()
class CSSRule(PlatformObject):
    """A subclass's constructor raises Invalid for a prelude that does not fit."""

    STYLE_RULE, CHARSET_RULE, IMPORT_RULE, MEDIA_RULE, FONT_FACE_RULE, PAGE_RULE, KEYFRAMES_RULE = range(1, 8)
    KEYFRAME_RULE, MARGIN_RULE, NAMESPACE_RULE, COUNTER_STYLE_RULE, SUPPORTS_RULE = range(8, 13)
    FONT_FEATURE_VALUES_RULE = 14

    type: Readonly[int] = 0
    parent_rule: Readonly[CSSRule | None]
    section: ClassVar[int] = BODY
    """The part of a sheet in which the rule must stand."""
    may_be_nested: ClassVar[bool] = False
    is_valid = True

    def __init_subclass__(cls, at: str = "", has_block: bool = True) -> None:
        _AT_RULES.update({(name, has_block): cls for name in at.split()})

    def __init__(self, owner: CSSRuleList, prelude: str, body: str) -> None:
        self.owner, self.prelude, self.body = owner, prelude, body
        self.parent_rule = owner.rule
        self.is_removed = False
        self.read_prelude()

    def read_prelude(self) -> None: ...

    def serialize(self) -> str:
        raise NotImplementedError

    def changed(self) -> None:
        self.owner.sheet.changed()

    @attribute
    def parent_style_sheet(self) -> CSSStyleSheet | None:
        if self.is_removed:
            return None
        return self.owner.sheet if self.parent_rule is None else self.parent_rule.parent_style_sheet

    @attribute
    def css_text(self) -> str:
        return self.serialize()

    @css_text.setter
    def css_text(self, text: NullToEmpty) -> None:
        """The spec has it do nothing."""


@interface()
class CSSRuleList(PlatformObject):
    def __init__(self, sheet: CSSStyleSheet, rule: CSSRule | None, source: list[Statement]) -> None:
        self.sheet, self.rule = sheet, rule
        self.depth: int = 0 if rule is None else rule.owner.depth + 1
        self.style_rule: CSSStyleRule | None = (
            rule if isinstance(rule, CSSStyleRule) else rule.owner.style_rule if rule else None
        )
        """The closest style rule around the list."""
        self.rules: list[CSSRule] = []
        self.replace(source)

    def replace(self, source: list[Statement]) -> None:
        while self.rules:
            self._detach(self.rules.pop())
        self._is_checked = False
        declarations: list[str] = []
        for statement in source if self.depth < MAX_NESTING else ():
            if statement.body is None and statement.prelude[0] != "@":
                declarations.append(statement.prelude)
            elif (rule := self.parse(statement)) is not None:
                self._add_declarations(declarations)
                if self._admits(rule, len(self.rules)):
                    self.rules.append(rule)
        self._add_declarations(declarations)

    def _add_declarations(self, declarations: list[str]) -> None:
        if declarations and self.style_rule is not None:
            self.rules.append(CSSNestedDeclarations(self, "", ";".join(declarations)))
        declarations.clear()

    def parse(self, statement: Statement) -> CSSRule | None:
        prelude, body = statement
        if (at := _AT_KEYWORD.match(prelude)) is None:
            return None if body is None else CSSStyleRule(self, prelude, body)
        kind = _AT_RULES.get((at[1].lower(), body is not None))
        try:
            return kind(self, trimmed(prelude[at.end() :]), body or "") if kind else None
        except Invalid:
            return None

    def _admits(self, rule: CSSRule, index: int) -> bool:
        if self.rule is not None:
            return rule.section == BODY and (rule.may_be_nested or self.style_rule is None)
        if rule.section == BODY and index == len(self.rules):
            return True
        if rule.section != BODY:
            earlier = (self.rules[i] for i in reversed(range(index)))
            before = next((each for each in earlier if each.is_valid and not _is_layer_statement(each)), rule)
            if before.section > rule.section:
                return False
        return index == len(self.rules) or self.rules[index].section >= rule.section or _is_layer_statement(rule)

    def valid_rules(self) -> list[CSSRule]:
        if not self._is_checked:
            self._is_checked = True
            self.rules = [rule for rule in self.rules if rule.is_valid]
        return self.rules

    def insert(self, text: str, index: int) -> int:
        """https://drafts.csswg.org/cssom/#insert-a-css-rule"""
        rules = self.valid_rules()
        if index > len(rules):
            raise DOMException(f"the list has {len(rules)} rules, so {index} is out of range", "IndexSizeError")
        found = list(statements(text, rules_only=True))
        rule = self.parse(found[0]) if len(found) == 1 else None
        if rule is None and self.style_rule is not None and shared_block(text, self.sheet.quirks).values:
            rule = CSSNestedDeclarations(self, "", text)
        if rule is None or not rule.is_valid or (rule.section == IMPORTS and self.sheet.is_constructed):
            raise DOMException(f"Failed to parse the rule '{text[:200]}'.", "SyntaxError")
        if rule.section == NAMESPACES and self.rule is None and (index == len(rules) or self._admits(rule, index)):
            self._check_only_preamble()
        if not self._admits(rule, index):
            raise DOMException("the rule cannot stand at that place", "HierarchyRequestError")
        rules.insert(index, rule)
        self.sheet.changed(appended=rule if self.rule is None and index == len(rules) - 1 else None)
        return index

    def delete(self, index: int) -> None:
        rules = self.valid_rules()
        if index >= len(rules):
            raise DOMException(f"the list has {len(rules)} rules, so {index} is out of range", "IndexSizeError")
        if rules[index].section == NAMESPACES:
            self._check_only_preamble()
        self._detach(rules.pop(index))
        self.sheet.changed()

    def _check_only_preamble(self) -> None:
        if self.rules and self.rules[-1].section == BODY:
            raise DOMException("namespaces cannot change once the sheet has other rules", "InvalidStateError")

    @staticmethod
    def _detach(rule: CSSRule) -> None:
        rule.parent_rule, rule.is_removed = None, True

    def block_text(self) -> str:
        return "{\n" + "".join(f"  {text}\n" for rule in self.valid_rules() if (text := rule.serialize())) + "}"

    def indexed_length(self) -> int:
        return len(self.valid_rules())

    def indexed_item(self, index: int) -> CSSRule:
        return self.valid_rules()[index]

    @attribute
    def length(self) -> int:
        return len(self.valid_rules())

    @method
    def item(self, index: UnsignedLong) -> CSSRule | None:
        return self.indexed_item(index) if index < self.length else None


def _is_layer_statement(rule: CSSRule) -> bool:
    return type(rule) is _AT_RULES["layer", False]


def _is_unknown(statement: Statement) -> bool:
    at = _AT_KEYWORD.match(statement.prelude)
    return at is not None and (at[1].lower(), True) not in _AT_RULES


class HasDeclarations(CSSRule):
    block_class: ClassVar[type[Block]] = Block

    @cached_property
    def block(self) -> Block:
        return self.read_block(self.body)

    def read_block(self, text: str) -> Block:
        return self.block_class().read(declarations_in(text), self.owner.sheet.quirks)

    def braces(self) -> str:
        return f"{{ {text} }}" if (text := self.block.text()) else "{ }"

    @attribute
    @put_forwards("cssText")
    @same_object
    def style(self) -> CSSStyleDeclaration:
        return RuleStyle(self)


class RuleStyle(CSSStyleDeclaration):
    def __init__(self, rule: HasDeclarations) -> None:
        self.rule = self.owner_rule = rule
        self.quirks = rule.owner.sheet.quirks

    def block(self) -> Block:
        return self.rule.block

    def changed(self) -> None:
        self.rule.owner.sheet.restyle()

    def replace_block(self, text: str) -> None:
        self.rule.block = self.rule.read_block(text)
        self.changed()


class HasRules(CSSRule):
    @cached_property
    def children(self) -> CSSRuleList:
        return CSSRuleList(self.owner.sheet, self, self.child_statements())

    def child_statements(self) -> list[Statement]:
        return list(statements(self.body, rules_only=self.owner.style_rule is None))

    @attribute
    def css_rules(self) -> CSSRuleList:
        return self.children

    @method
    def insert_rule(self, rule: str, index: UnsignedLong = 0) -> int:
        return self.children.insert(rule, index)

    @method
    def delete_rule(self, index: UnsignedLong) -> None:
        self.children.delete(index)


@interface()
class CSSNestedDeclarations(HasDeclarations):
    may_be_nested = True

    def serialize(self) -> str:
        return self.block.text()


@interface()
class CSSStyleRule(HasDeclarations, HasRules):
    type = CSSRule.STYLE_RULE
    may_be_nested = True

    @cached_property
    def _statements(self) -> tuple[list[Statement], list[Statement]]:
        """The leading declarations, and all that follows them."""
        found = list(statements(self.body))
        end = next((i for i, each in enumerate(found) if each.body is not None and not _is_unknown(each)), len(found))
        return found[:end], found[end:]

    @property
    def may_have_children(self) -> bool:
        return "{" in self.body or "children" in vars(self)

    @cached_property
    def block(self) -> Block:
        text = ";".join(each.prelude for each in self._statements[0]) if "{" in self.body else self.body
        return shared_block(text, self.owner.sheet.quirks).copy()

    def child_statements(self) -> list[Statement]:
        return self._statements[1]

    @cached_property
    def selectors(self) -> SelectorList:
        """Empty if invalid."""
        return self._parse_selectors(self.prelude)

    def _parse_selectors(self, text: str) -> SelectorList:
        outer, namespaces = self.owner.style_rule, self.owner.sheet.namespaces()
        if outer is None and not namespaces:
            return _top_level_selectors(text)
        parser = SelectorParser(namespaces, outer.selectors if outer else None)
        with suppress(Invalid):
            return parser.parse(selector_tokens(text)) if outer is None else parser.parse_nested(selector_tokens(text))
        return []

    @property
    def is_valid(self) -> bool:  # type: ignore[override]
        return bool(self.selectors)

    @attribute
    def selector_text(self) -> str:
        return serialize(self.selectors)

    @selector_text.setter
    def selector_text(self, text: str) -> None:
        if selectors := self._parse_selectors(text):
            self.prelude, self.selectors = text, selectors
            pending: list[Any] = list(self.children.rules)
            while pending:
                vars(rule := pending.pop()).pop("selectors", None)
                pending += rule.children.rules if isinstance(rule, HasRules) else ()
            self.changed()

    def serialize(self) -> str:
        if not (self.may_have_children and self.children.valid_rules()):
            return f"{self.selector_text} {self.braces()}"
        declarations = f"  {text}\n" if (text := self.block.text()) else ""
        return f"{self.selector_text} {{\n{declarations}{self.children.block_text()[2:]}"


@lru_cache(maxsize=4096)
def _top_level_selectors(text: str) -> SelectorList:
    try:
        return SelectorParser().parse(selector_tokens(text))
    except Invalid:
        return []
