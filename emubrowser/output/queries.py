"""XPath and CSS queries on a result."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from lxml import etree

from emubrowser.errors import UsageError
from emubrowser.output.tree import Element

_NAMESPACES = {"re": "http://exslt.org/regular-expressions"}


def evaluate(root: Element, expression: str, **variables: Any) -> Any:
    if expression.strip() == "/":  # lxml has no value for the document node, and would give nothing.
        return [root]
    try:
        result = root.xpath(expression, namespaces=_NAMESPACES, smart_strings=False, **variables)
    except (etree.XPathError, re.error, TypeError, ValueError) as error:
        raise UsageError(f"{expression!r} is not valid XPath 1.0: {error}") from None
    if isinstance(result, list):  # lxml gives a namespace node as its prefix and its value.
        return [each[1] if isinstance(each, tuple) else each for each in result]
    return result


def check_xpath(expression: str) -> None:
    """Running it on a tiny tree finds unknown functions, prefixes and variables too, if they are reached."""
    evaluate(etree.fromstring("<html><head/><body/></html>"), expression)


@lru_cache(maxsize=256)
def css_to_xpath(selector: str) -> str:
    import cssselect

    from emubrowser.output.css_translator import Translator

    # HTML names match in any case, and SVG names such as viewBox as they are written.
    translators = Translator(), Translator(xhtml=True)
    try:
        return " | ".join(dict.fromkeys(translator.css_to_xpath(selector) for translator in translators))
    except cssselect.SelectorError as error:
        way_out = "; for text or an attribute, use XPath, such as //a/@href" if re.search("::|[/@]", selector) else ""
        raise UsageError(f"{selector!r} is not a supported CSS selector: {str(error).rstrip('.')}{way_out}") from None
