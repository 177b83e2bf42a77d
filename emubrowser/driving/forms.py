"""A page's forms, and which of them is for searching."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from emubrowser.driving.findings import Form, FormKind
from emubrowser.driving.labels import hints_of, label_of, looks_clickable
from hostobjects.dom.element import Element
from hostobjects.dom.namespaces import HTML
from hostobjects.forms.form import HTMLFormElement
from hostobjects.forms.input import HTMLInputElement
from hostobjects.forms.textarea import HTMLTextAreaElement
from hostobjects.html.element import html_descendants
from hostobjects.html.visibility import is_shown

if TYPE_CHECKING:
    from emubrowser.driving.targets import Targets
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node

SEARCH_WORDS = re.compile(
    r"(?<!re)search|query|keyword|\bfind\b|look ?up|\bsuch(?:en?|begriff)|recherch|busca|búsqueda|cerca|pesquis|zoek"
    "|szukaj|поиск|найти|搜|检索|檢索|查询|查詢|查找|検索|검색|关键[词字]|關鍵[詞字]",
    re.IGNORECASE,
)
_TERM_NAME = re.compile(r"q|s|k|wd|kw|key|qs|words?|terms?|text", re.IGNORECASE)
_PASSWORD = re.compile(r"passw|pwd", re.IGNORECASE)
_PAYMENT = re.compile(r"\bcc-|card.?(?:num|no\b)|\bcv[vc]|\biban\b|checkout|payment|\bpay\b", re.IGNORECASE)
_OTHER_PURPOSE = re.compile(
    r"subscri|newsletter|sign.?(?:up|out)|log.?(?:out|off)|delete|remove|\b(?:buy|save|vote)\b|add.?to|删除|订阅|购买",
    re.IGNORECASE,
)


def describe_forms(targets: Targets) -> list[Form]:
    ranked: list[tuple[int, Form]] = []
    paths = _Paths()
    for number, frame in enumerate(targets.frames()):
        document = frame.document
        for holder in html_descendants(document, "form", "input"):
            if isinstance(holder, HTMLInputElement) and (holder.form is not None or not _takes_terms(holder)):
                continue
            field = term_field(holder)
            score = _search_score(holder, field) if field else 0
            if score or holder.local_name == "form":
                method, action = _destination(holder, document)
                kind = _kind(holder, method, score)
                path, name = (paths.of(field), field.attrs.get("name", "")) if field else (None, "")
                ranked.append((score, Form(kind, method, action, paths.of(holder), path, name, number)))
    return [form for _, form in sorted(ranked, key=lambda each: (each[1].kind != "search", -each[0]))]


def term_field(holder: Element) -> Element | None:
    """The box of a form that a term would go in."""
    if not isinstance(holder, HTMLFormElement):
        return holder
    fields = [control.element for control in holder.controls() if _takes_terms(control.element)]
    return max(fields, key=lambda field: (_field_score(field), field.local_name == "input"), default=None)


def _takes_terms(field: Element) -> bool:
    if isinstance(field, HTMLInputElement):
        return field.type in ("text", "search") and field.is_mutable
    return isinstance(field, HTMLTextAreaElement) and field.is_mutable


def _field_score(field: Element) -> int:
    attrs = field.attrs
    score = 4 * (attrs.get("type", "").lower() == "search" or attrs.get("role") == "searchbox")
    score += 3 * bool(SEARCH_WORDS.search(f"{hints_of(field)} {attrs.get('value', '')}"))
    return score + 2 * bool(_TERM_NAME.fullmatch(attrs.get("name") or attrs.get("id", "")))


def _search_score(holder: Element, field: Element) -> int:
    """0 if nothing speaks of searching."""
    around = [each for each in islice(holder.ancestors(), 2) if isinstance(each, Element)]
    words = _purpose_words(holder) + " ".join(hints_of(each) for each in around if each.local_name != "body")
    score = _field_score(field) + 3 * bool(SEARCH_WORDS.search(words))
    return score and score + 5 * is_shown(field)


def _purpose_words(holder: Element) -> str:
    buttons = (each for each in holder.descendant_elements() if each.local_name != "a" and looks_clickable(each))
    return " ".join([hints_of(holder), *(f"{label_of(each)} {hints_of(each)}" for each in buttons), ""])


def _destination(holder: Element, document: Document) -> tuple[str, str]:
    if not isinstance(holder, HTMLFormElement):
        return "get", document.url
    overrides = button.attrs if (button := holder.default_button()) else {}
    method = overrides.get("formmethod", holder.attrs.get("method", "")).lower()
    action = overrides.get("formaction", holder.attrs.get("action"))
    return method if method in ("post", "dialog") else "get", (action and document.resolve_url(action)) or document.url


def _kind(holder: Element, method: str, score: int) -> FormKind:
    controls = [each.element for each in holder.controls()] if isinstance(holder, HTMLFormElement) else [holder]
    fields = " ".join(each.attrs.get(name, "") for each in controls for name in ("type", "name", "autocomplete"))
    if _PAYMENT.search(f"{fields} {hints_of(holder)}"):
        return "payment"
    if _PASSWORD.search(fields):
        return "login"
    if method == "post":
        return "post"
    button = holder.default_button() if isinstance(holder, HTMLFormElement) else None
    purpose = f"{hints_of(holder)} {label_of(button) if button else ''}"
    return "search" if score and method == "get" and not _OTHER_PURPOSE.search(purpose) else "other"


class _Paths:
    """The XPaths of elements. Siblings are numbered once, however many of them are asked for."""

    def __init__(self) -> None:
        self._steps: dict[Node, str] = {}

    def of(self, element: Element) -> str:
        lineage = [element, *element.ancestors()][::-1]
        for parent, child in pairwise(lineage):
            if child not in self._steps:
                self._number_children(parent)
        return "".join(self._steps[each] for each in lineage[1:])

    def _number_children(self, parent: Node) -> None:
        counts: Counter[str] = Counter()
        for position, child in enumerate(parent.child_elements(), 1):
            name = child.local_name
            if child.namespace == HTML and child.node_document.is_html and name.isascii() and name.isalnum():
                counts[name] += 1
                self._steps[child] = f"/{name}[{counts[name]}]"
            else:
                self._steps[child] = f"/*[{position}]"
