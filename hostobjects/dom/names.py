"""Which names elements and attributes may have. https://dom.spec.whatwg.org/#namespaces"""

from __future__ import annotations

import re
from functools import lru_cache

from hostobjects.dom.namespaces import XML, XMLNS
from hostobjects.idl import DOMException

# Left to `re` to compile and cache, since most pages need one or two. Classes are negated as that compiles faster.
_NON_ASCII = r"[^\0-\x7f]"
ELEMENT_NAME = rf"[A-Za-z][^\0\t\n\f\r />]*|(?:[:_]|{_NON_ASCII})(?:[-.:_A-Za-z0-9]|{_NON_ASCII})*"
ATTRIBUTE_NAME = r"[^\0\t\n\f\r /=>]+"
DOCTYPE_NAME = r"[^\0\t\n\f\r >]*"
_PREFIX = r"[^\0\t\n\f\r />]+"
_XML_START = (
    ":A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
XML_NAME = f"[{_XML_START}][-.0-9\xb7\u0300-\u036f\u203f\u2040{_XML_START}]*"

_RESERVED_NAMES = frozenset(
    ["annotation-xml", "color-profile", "font-face", "missing-glyph"]
    + [f"font-face-{part}" for part in ("src", "uri", "format", "name")]
)


@lru_cache(maxsize=1024)
def checked_name(name: str, grammar: str) -> str:
    if re.fullmatch(grammar, name) is None:
        raise DOMException(f"'{name}' is not a valid name", "InvalidCharacterError")
    return name


@lru_cache(maxsize=1024)
def split_qualified_name(namespace: str | None, name: str, grammar: str) -> tuple[str | None, str | None, str]:
    """Give (namespace, prefix, local name). https://dom.spec.whatwg.org/#validate-and-extract"""
    namespace = namespace or None
    prefix, local_name = None, name
    if ":" in name:
        prefix, local_name = name.split(":")[:2]
        checked_name(prefix, _PREFIX)
    checked_name(local_name, grammar)
    if (
        (prefix is not None and namespace is None)
        or (prefix == "xml" and namespace != XML)
        or ("xmlns" in (name, prefix)) != (namespace == XMLNS)
    ):
        raise DOMException(f"the name '{name}' does not go with the namespace '{namespace}'", "NamespaceError")
    return namespace, prefix, local_name


def is_custom_element_name(name: str) -> bool:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name"""
    return "-" in name and name not in _RESERVED_NAMES and bool(re.fullmatch(r"[a-z][^\0\t\n\f\r />A-Z]*", name))
