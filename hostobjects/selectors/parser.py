"""The selector grammar, with Chrome's verdicts on validity. https://drafts.csswg.org/selectors-4/#grammar"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tinycss2.nth import parse_nth

from hostobjects.css.syntax import (
    Invalid,
    Token,
    Tokens,
    escape,
    keyword,
    quote,
    significant,
    source_of,
    split,
    stripped,
    tokenize,
    walk,
)
from hostobjects.infra import ascii_lower
from hostobjects.selectors.model import (
    ANY_NAMESPACE,
    CLASS_WEIGHT,
    ID_WEIGHT,
    TYPE_WEIGHT,
    Complex,
    Compound,
    SelectorList,
    Simple,
    greatest_specificity,
    serialize,
)
from hostobjects.selectors.states import NEVER_MATCHING, STATES

MAX_DEPTH = 128

_LEGACY_PSEUDO_ELEMENTS = frozenset(["before", "after", "first-line", "first-letter"])
_ELEMENT_BACKED = frozenset(["part", "details-content", "picker"])
_TREE_ABIDING = frozenset(["before", "after", "marker", "placeholder", "file-selector-button", "backdrop"])
_PSEUDO_ELEMENTS = _LEGACY_PSEUDO_ELEMENTS | _TREE_ABIDING | {
    "selection", "cue", "details-content", "target-text", "spelling-error", "grammar-error", "search-text",
    "view-transition", "checkmark", "picker-icon", "column", "scroll-marker", "scroll-marker-group",
}  # fmt: skip
_FUNCTIONAL_PSEUDO_ELEMENTS = frozenset([
    "highlight", "cue", "picker", "scroll-button", "view-transition-group", "view-transition-image-pair",
    "view-transition-old", "view-transition-new",
])  # fmt: skip
_USER_ACTIONS = frozenset(["hover", "active", "focus", "focus-visible", "focus-within"])
_STRUCTURAL = ("first-", "last-", "only-", "nth-", "root", "scope", "empty", "has", "host")
_NTH = frozenset(["nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"])
_OPERATORS = frozenset(["=", "~=", "|=", "^=", "$=", "*="])


def selector_tokens(text: str) -> Tokens:
    tokens = tokenize(text)
    if any(token.type == "unicode-range" for token in walk(tokens)):  # tinycss2 reads `u+a` as one.
        return tokenize(re.sub(r"(?<=[uU])\+", " +", text))
    return tokens


def _literal(tokens: Tokens, index: int) -> str:
    return tokens[index].value if index < len(tokens) and tokens[index].type == "literal" else ""


def _name(tokens: Tokens, index: int) -> str | None:
    return tokens[index].value if index < len(tokens) and tokens[index].type == "ident" else None


def _nth_text(a: int, b: int) -> str:
    step = {1: "n", -1: "-n"}.get(a, f"{a}n")
    return str(b) if a == 0 else f"{step}{b:+}" if b else step


@dataclass(frozen=True)
class SelectorParser:
    namespaces: Mapping[str, str] = field(default_factory=dict)
    """By prefix; the default namespace has the prefix ""."""
    parent: SelectorList | None = None
    """What `&` stands for in a nested rule."""
    forgiving: bool = True
    allows_pseudo_elements: bool = True
    allows_combinators: bool = True
    in_has: bool = False

    def parse(self, tokens: Tokens, relative: bool = False) -> SelectorList:
        """Raises Invalid."""
        return [self._complex(stripped(part), relative) for part in split(tokens)]

    def parse_nested(self, tokens: Tokens) -> SelectorList:
        """https://drafts.csswg.org/css-nesting/#syntax"""
        selectors = self.parse(tokens, relative=True)
        for selector, part in zip(selectors, split(tokens), strict=True):
            first = selector.compounds[0]
            if first.combinator != " " or not any(token == "&" for token in walk(part)):
                nesting = self._nesting()
                selector.compounds.insert(0, Compound("", [nesting]))
                selector.text = f"& {selector.text}"
                selector.specificity += nesting.specificity
                _measure(selector)
        return selectors

    def _nesting(self) -> Simple:
        return Simple("pseudo-class", "&", "&", greatest_specificity(self.parent or []), selectors=self.parent)

    def _complex(self, tokens: Tokens, relative: bool) -> Complex:
        selector, texts, index = Complex([]), [], 0
        while True:
            combinator = " "
            while index < len(tokens) and tokens[index].type == "whitespace":
                index += 1
            if _literal(tokens, index) in (">", "+", "~"):
                if not (relative or selector.compounds):
                    raise Invalid
                combinator = tokens[index].value
                texts.append(combinator)
                index += 1
                while index < len(tokens) and tokens[index].type == "whitespace":
                    index += 1
            simples, index = self._compound(tokens, index)
            texts.append("".join(simple.text for simple in simples))
            selector.specificity += sum(simple.specificity for simple in simples)
            cut = next((i for i, simple in enumerate(simples) if simple.kind == "pseudo-element"), len(simples))
            selector.compounds.append(Compound(combinator, simples[:cut]))
            selector.pseudo_elements = simples[cut:]
            if index == len(tokens):
                break
            if selector.pseudo_elements or not self.allows_combinators:
                raise Invalid
        selector.text = " ".join(texts)
        _measure(selector)
        return selector

    def _compound(self, tokens: Tokens, index: int) -> tuple[list[Simple], int]:
        start = index
        default = self.namespaces.get("", ANY_NAMESPACE)
        namespace, prefix, name, index = self._qualified_name(tokens, index, default)
        simples: list[Simple] = []
        pseudo_element = None
        while (
            index < len(tokens)
            and tokens[index].type != "whitespace"
            and _literal(tokens, index) not in (">", "+", "~")
        ):
            simple, index = self._simple(tokens, index)
            if pseudo_element is not None and not _may_follow(pseudo_element, simple):
                raise Invalid
            if simple.kind == "pseudo-element":
                pseudo_element = simple
            simples.append(simple)
        if index == start:
            raise Invalid
        if namespace == default:
            prefix = ""
        if name is not None:
            text = prefix + escape(ascii_lower(name))
            simples.insert(0, Simple("type", name, text, TYPE_WEIGHT, namespace))
        elif prefix or not simples or (default != ANY_NAMESPACE and self.allows_pseudo_elements):
            simples.insert(0, Simple("type", "", f"{prefix}*" if prefix or not simples else "", 0, namespace))
        return simples, index

    def _qualified_name(
        self, tokens: Tokens, index: int, default: str | None
    ) -> tuple[str | None, str, str | None, int]:
        """The namespace, the prefix as written, the name (None if `*` or absent) and the next index."""
        namespace, prefix = default, ""
        if _literal(tokens, index) == "|":
            namespace, prefix, index = None, "|", index + 1
        elif _literal(tokens, index + 1) == "|":
            if _literal(tokens, index) == "*":
                namespace, prefix, index = ANY_NAMESPACE, "*|", index + 2
            elif (written := _name(tokens, index)) is not None:
                if written not in self.namespaces:
                    raise Invalid
                namespace, prefix, index = self.namespaces[written] or None, f"{escape(written)}|", index + 2
        name = _name(tokens, index)
        if name is not None or _literal(tokens, index) == "*":
            return namespace, prefix, name, index + 1
        if prefix:
            raise Invalid
        return namespace, prefix, None, index

    def _simple(self, tokens: Tokens, index: int) -> tuple[Simple, int]:
        token, literal = tokens[index], _literal(tokens, index)
        if token.type == "hash" and token.is_identifier:
            return Simple("id", token.value, f"#{escape(token.value)}", ID_WEIGHT), index + 1
        if token.type == "[] block":
            return self._attribute(stripped(token.content)), index + 1
        if literal == "&":
            return self._nesting(), index + 1
        if literal == "." and (name := _name(tokens, index + 1)) is not None:
            return Simple("class", name, f".{escape(name)}", CLASS_WEIGHT), index + 2
        if literal == ":" and index + 1 < len(tokens):
            if _literal(tokens, index + 1) == ":" and index + 2 < len(tokens):
                return self._pseudo_element(tokens[index + 2]), index + 3
            if keyword(tokens[index + 1]) in _LEGACY_PSEUDO_ELEMENTS:
                return self._pseudo_element(tokens[index + 1]), index + 2
            return self._pseudo_class(tokens[index + 1]), index + 2
        raise Invalid

    def _attribute(self, tokens: Tokens) -> Simple:
        namespace, prefix, name, index = self._qualified_name(tokens, 0, None)
        if name is None:
            raise Invalid
        text, argument = ("" if namespace is None else prefix) + escape(name), None
        if rest := significant(tokens[index:]):
            operator, flag = _literal(rest, 0), keyword(rest[2]) if len(rest) == 3 else ""
            if operator not in _OPERATORS or len(rest) != (3 if flag == "i" else 2):
                raise Invalid
            if rest[1].type not in ("ident", "string"):
                raise Invalid
            argument = operator, rest[1].value, flag
            text += f"{operator}{quote(rest[1].value)} {flag}".rstrip()
        return Simple("attribute", name, f"[{text}]", CLASS_WEIGHT, namespace, argument)

    def _pseudo_class(self, token: Token) -> Simple:
        name = keyword(token)
        if name in STATES or name in NEVER_MATCHING or name == "host":
            return Simple("pseudo-class", name, f":{name}", CLASS_WEIGHT)
        if token.type != "function":
            raise Invalid
        name, arguments = token.lower_name, token.arguments
        simple = Simple("pseudo-class", name, specificity=CLASS_WEIGHT)
        inner = replace(self, allows_pseudo_elements=False)
        if name in ("is", "where"):
            simple.selectors, text = inner._forgiving_list(arguments)
            simple.specificity = greatest_specificity(simple.selectors) if name == "is" else 0
        elif name == "not" or (name == "has" and not self.in_has and self.allows_combinators):
            simple.selectors = replace(inner, in_has=self.in_has or name == "has").parse(arguments, name == "has")
            simple.specificity, text = greatest_specificity(simple.selectors), serialize(simple.selectors)
        elif name in ("host", "host-context", "-webkit-any"):
            simple.selectors = replace(inner, allows_combinators=False).parse(arguments)
            text = serialize(simple.selectors)
            if name != "-webkit-any":
                if len(simple.selectors) > 1:
                    raise Invalid
                simple.specificity += simple.selectors[0].specificity
        elif name in _NTH:
            of = next((i for i, each in enumerate(arguments) if keyword(each) == "of"), len(arguments))
            simple.argument = _an_plus_b(arguments[:of])
            text = _nth_text(*simple.argument)
            if of < len(arguments):
                if name.endswith("type"):
                    raise Invalid
                simple.selectors = inner.parse(arguments[of + 1 :])
                simple.specificity += greatest_specificity(simple.selectors)
                text += f" of {serialize(simple.selectors)}"
        elif name in ("lang", "dir", "state", "active-view-transition-type"):
            parts = [significant(part) for part in split(arguments)]
            if any(len(part) != 1 or part[0].type != "ident" for part in parts) or (len(parts) > 1 and name[0] != "a"):
                raise Invalid
            simple.argument = parts[0][0].value
            text = ", ".join(escape(part[0].value) for part in parts)
        else:
            raise Invalid
        simple.text = f":{name}({text})"
        return simple

    def _forgiving_list(self, tokens: Tokens) -> tuple[SelectorList, str]:
        selectors, texts = [], []
        for part in split(tokens):
            try:
                selectors.append(self._complex(stripped(part), relative=False))
                texts.append(selectors[-1].text)
            except Invalid:
                if not self.forgiving:
                    raise
        return selectors, ", ".join(texts)

    def _pseudo_element(self, token: Token) -> Simple:
        name = token.lower_name if token.type == "function" else keyword(token)
        simple = Simple("pseudo-element", name, f"::{escape(name)}", TYPE_WEIGHT)
        if not self.allows_pseudo_elements:
            raise Invalid
        if token.type != "function":
            is_vendors = name.startswith("-webkit-") and (self.forgiving or name.startswith("-webkit-scrollbar"))
            if name not in _PSEUDO_ELEMENTS and not is_vendors:
                raise Invalid
            return simple
        words = significant(token.arguments)
        if name == "slotted" and len(split(words)) == 1:
            inner = replace(self, allows_pseudo_elements=False, allows_combinators=False)
            simple.selectors = inner.parse(token.arguments)
            simple.specificity += simple.selectors[0].specificity
            simple.text += f"({serialize(simple.selectors)})"
        elif name == "part" and words and all(word.type == "ident" for word in words):
            simple.argument = [word.value for word in words]
            simple.text += f"({' '.join(map(escape, simple.argument))})"
        elif name in _FUNCTIONAL_PSEUDO_ELEMENTS and words:
            simple.text += f"({source_of(token.arguments)})"
        else:
            raise Invalid
        return simple


def _an_plus_b(tokens: Tokens) -> tuple[int, int]:
    try:
        result: tuple[int, int] | None = parse_nth(tokens)
    except (StopIteration, AttributeError, ValueError):  # tinycss2 runs off the end of "+" and "n +".
        raise Invalid from None
    if result is None:
        raise Invalid
    a, b = (max(-(2**31), min(2**31 - 1, each)) for each in result)
    return a, b


def _measure(selector: Complex) -> None:
    simples = [simple for compound in selector.compounds for simple in compound.simples]
    nested = max((inner.depth for simple in simples for inner in simple.selectors or ()), default=0)
    selector.depth = len(selector.compounds) + nested + 1
    if selector.depth > MAX_DEPTH:
        raise Invalid


def _may_follow(pseudo_element: Simple, simple: Simple) -> bool:
    name = pseudo_element.name
    if simple.kind == "pseudo-element":
        if name in _ELEMENT_BACKED:
            return simple.name not in ("part", "slotted")
        if name == "slotted":
            return simple.name in _TREE_ABIDING or simple.name == "details-content"
        return (simple.name == "marker" and name in ("before", "after")) or name == "column"
    if simple.kind != "pseudo-class" or name == "slotted":
        return False
    if simple.name in ("is", "where"):
        return True
    if simple.name == "not":
        inner = [each for selector in simple.selectors or () for c in selector.compounds for each in c.simples]
        return all(_may_follow(pseudo_element, each) for each in inner)
    if name in _ELEMENT_BACKED or name.startswith(("-webkit-scrollbar", "scroll-")):
        return not simple.name.startswith(_STRUCTURAL)
    if name.startswith("-webkit-") or name in ("file-selector-button", "cue"):
        return simple.name in _USER_ACTIONS
    return simple.name == ("only-child" if name.startswith("view-transition") else "window-inactive")
