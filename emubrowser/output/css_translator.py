"""CSS to XPath that libxml2 evaluates in linear time."""

from __future__ import annotations

from cssselect import HTMLTranslator
from cssselect.parser import CombinedSelector, Tree
from cssselect.xpath import XPathExpr


class Translator(HTMLTranslator):
    """Looks upwards from each element, since libxml2 merges the descendants of nested matches pair by pair."""

    def xpath_combinedselector(self, combined: CombinedSelector) -> XPathExpr:
        left = self.xpath(combined.selector) if combined.combinator in (" ", ">") else None
        # `:scope` is a position, which means something else on another axis.
        if left is None or left.path or "position()" in left.condition:
            return super().xpath_combinedselector(combined)
        upwards = f"parent::{left}" if combined.combinator == ">" else self._ancestors(combined.selector)
        return self.xpath(combined.subselector).add_condition(upwards)

    def _ancestors(self, selector: Tree) -> str:
        """Between descendant combinators the nearest match will do, so nothing is tried twice."""
        if isinstance(selector, CombinedSelector) and selector.combinator == " ":
            return f"{self._ancestors(selector.subselector)}/{self._ancestors(selector.selector)}"
        return f"ancestor::{self.xpath(selector)}[1]"

    def xpath_first_child_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("not(preceding-sibling::*[1])")

    def xpath_last_child_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("not(following-sibling::*[1])")
