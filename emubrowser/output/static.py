"""The fast path: a page that nothing can change goes from HTML to XML in turbohtml, without our DOM."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection
from functools import cached_property
from itertools import islice

import turbohtml

from emubrowser.output.capture import FRAME_TAGS, Capture, LinkBase, doctype_markup
from emubrowser.output.xml_rules import DECLARATION, allowed_characters, escape_name, has_forbidden_characters
from hostobjects import urls

_SCRIPT_TAG = re.compile(r"<script([\s/][^>]*|>)", re.IGNORECASE)
_RUNNABLE_TYPE = re.compile(r"script|module|\A\s*\Z", re.IGNORECASE)
"""Every JavaScript MIME type has "script" in it."""
_UNPROMPTED_HANDLERS = frozenset({"onload", "onerror", "onpageshow", "ontoggle"})
_FOCUS_HANDLERS = frozenset({"onfocus", "onfocusin"})
_SCRIPT_URL = re.compile(":(?<=(?i:javascript):)")
"""It starts with the colon, since a search for one plain character is many times faster."""
_NESTED_FORMATTING = " > ".join([":is(a, b, big, code, em, font, i, nobr, s, small, strike, strong, tt, u)"] * 16)
_CAMEL_CASE = re.compile("[a-z]+[A-Z]")
_FORBIDDEN_REFERENCE = re.compile(
    r"&#(?:0*+(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*+(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]))",
    re.IGNORECASE | re.ASCII,
)
# In XML, "<" starts a tag unless it is in a comment.
_NAMESPACE_DECLARATIONS = re.compile(
    r'<(?:(!--.*?-->)|([^ >]++)(?: xmlns(?::xlink)?="[^"]*+")+)',
    re.DOTALL,
)


class StaticPage:
    def __init__(self, text: str, scripting: bool, max_nodes: int = sys.maxsize, max_bytes: int = sys.maxsize) -> None:
        self._text = text
        self._max_nodes, self._max_bytes = max_nodes, max_bytes
        self._scripting = scripting

    def needs_browser(self, frames: bool) -> bool:
        """Whether loading the page could give anything but its markup. A needless yes costs only time."""
        if (self._scripting and self._shows_a_script()) or self._may_meet_a_limit():
            return True
        if self._may_be_too_nested():
            return True
        if frames and not self._tags.isdisjoint(FRAME_TAGS):
            return True
        if "shadowrootmode" in self._attribute_names:
            return True
        if "<?" in self._text and self._document.xpath("//processing-instruction()"):
            return True  # turbohtml keeps too little of one to make the node that our parser makes.
        if "http-equiv" in self._attribute_names and self._document.select_one("meta[http-equiv=refresh i]"):
            return True
        return self._scripting and self._runs_a_script()

    @cached_property
    def has_handlers(self) -> bool:
        """Whether something that a person does could run a script."""
        has_attribute = any(name.startswith("on") for name in self._attribute_names)
        return self._scripting and (has_attribute or _SCRIPT_URL.search(self._text) is not None)

    @property
    def has_fields(self) -> bool:
        return not self._tags.isdisjoint(("form", "input", "textarea"))

    def capture(self, url: str, encoding: str = "UTF-8") -> Capture:
        """What `capture_document` gives for the same markup."""
        bases = self._document.select("base[href]:not(template *)") if "base" in self._tags else []
        href = next((base.attr("href") for base in bases if base.namespace is turbohtml.Namespace.HTML), None)
        base_url = (href is not None and urls.resolve(href, url)) or url
        doctypes = [node for node in self._document.children if isinstance(node, turbohtml.Doctype)]
        doctype = "".join(doctype_markup(node.name, node.public_id, node.system_id) for node in doctypes)
        return Capture(self._xml(), LinkBase(base_url, encoding), {}, allowed_characters(doctype), self._scripting)

    @cached_property
    def _document(self) -> turbohtml.Document:
        return turbohtml.parse(
            self._text, positions=False, scripting=self._scripting, allow_declarative_shadow_roots=False
        )

    @cached_property
    def _elements(self) -> list[turbohtml.Element]:
        return list(islice(self._document.iter_elements(), self._max_nodes // 3 + 1))

    @cached_property
    def _tags(self) -> set[str]:
        return {element.tag for element in self._elements}

    @cached_property
    def _attribute_names(self) -> set[str]:
        return {name for element in self._elements for name in element.attrs}

    def _may_meet_a_limit(self) -> bool:
        """turbohtml cannot be stopped, so such a page is for our own parser and writer.

        One start tag can make 17 elements by reopening formatting, and each element two text nodes.
        """
        text, most_tags = self._text, self._max_nodes // 4
        if len(text) > 2 * most_tags:
            end_tags = text.count("</")
            if max(end_tags, text.count("<") - end_tags) > most_tags:
                return True
        longest = self._max_bytes // 2
        if 2 * len(text) > longest and len(text) + sum(map(text.count, '&<>"')) > longest:
            return True
        return len(self._elements) > self._max_nodes // 3

    def _may_be_too_nested(self) -> bool:
        """turbohtml departs from Chromium at a depth of 512, and after reopening 16 formatting elements."""
        # On the way to such a depth, over 250 elements in a row are at least half as deep.
        if any(next(islice(each.ancestors, 250, None), None) is not None for each in self._elements[250::250]):
            return True
        return "font" in self._tags and self._document.select_one(_NESTED_FORMATTING) is not None

    def _shows_a_script(self) -> bool:
        """A look at the source, so that a page with scripts is not parsed twice."""
        tags = (match[1].lower() for match in _SCRIPT_TAG.finditer(self._text))
        return any("type" not in tag or "javascript" in tag or "module" in tag for tag in tags)

    def _runs_a_script(self) -> bool:
        names = self._attribute_names
        if names & _UNPROMPTED_HANDLERS or ("autofocus" in names and names & _FOCUS_HANDLERS):
            return True
        return any(_RUNNABLE_TYPE.search(each.attr("type") or "") for each in self._document.iter_elements("script"))

    def _xml(self) -> str:
        """turbohtml drops what XML forbids and declares namespaces, so mend its tree before, and its output after."""
        if has_forbidden_characters(self._text) or _FORBIDDEN_REFERENCE.search(self._text):
            self._replace_forbidden_characters()
        self._escape_tags()
        stand_ins = self._escape_attribute_names()
        for node in self._document.children:
            if isinstance(node, turbohtml.Doctype):
                node.extract()
        xml = self._document.inner_xml
        if "svg" in self._tags or "math" in self._tags:
            xml = _NAMESPACE_DECLARATIONS.sub(r"<\1\2", xml)
        for name, stand_in in stand_ins.items():
            xml = xml.replace(stand_in, name)
        return DECLARATION + xml

    def _escape_tags(self) -> None:
        if tags := {tag for tag in self._tags if escape_name(tag) != tag}:
            for element in self._elements:
                if element.tag in tags:
                    element.tag = escape_name(element.tag)

    def _escape_attribute_names(self) -> dict[str, str]:
        """turbohtml lower-cases a name that is set, so those such as viewBox get stand-ins that no page can guess."""
        escaped = {name: escape_name(name) for name in self._attribute_names if escape_name(name) != name}
        if not escaped:
            return {}
        stand_ins = {name: f"_{os.urandom(12).hex()}" for name in self._attribute_names if _CAMEL_CASE.match(name)}
        new_names = escaped | stand_ins
        for element in self._elements_that_may_have(escaped):
            if not escaped.keys().isdisjoint(element.attrs):
                attributes = {new_names.get(name, name): element.attr(name) or "" for name in element.attrs}
                element.attrs.clear()
                element.attrs.update(attributes)
        return stand_ins

    def _elements_that_may_have(self, names: Collection[str]) -> list[turbohtml.Element]:
        """A search in C for each name is faster than one look at every element in Python, unless there are many."""
        if len(names) > 10:
            return self._elements
        return list({each for name in names for each in self._document.find_all(attrs={name: True})})

    def _replace_forbidden_characters(self) -> None:
        for node in list(self._document.descendants):
            if isinstance(node, turbohtml.Element):
                for name in list(node.attrs):
                    if has_forbidden_characters(value := node.attr(name) or ""):
                        node.attrs[name] = allowed_characters(value)
            elif isinstance(node, turbohtml.Text | turbohtml.Comment | turbohtml.CData):
                node.data = allowed_characters(node.data)
