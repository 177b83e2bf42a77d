"""https://www.w3.org/TR/1999/REC-xpath-19991116/#location-paths"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from hostobjects.xpath.axes import AXES, REVERSE_AXES, TYPE_TESTS, Test
from hostobjects.xpath.values import Expression, Item, in_document_order


@dataclass(frozen=True, slots=True)
class Step:
    axis: str
    test: Test
    predicates: Sequence[Expression] = ()

    @property
    def counts_positions(self) -> bool:
        return any(predicate.kind is float or predicate.uses_position for predicate in self.predicates)

    def select(self, contexts: list[Item]) -> list[Item]:
        axis, test, predicates = AXES[self.axis], self.test, self.predicates
        if len(contexts) == 1:
            found = _narrow(filter(test, axis(contexts[0])), predicates)
            return found[::-1] if self.axis in REVERSE_AXES else found
        if self.counts_positions:
            found = [item for context in contexts for item in _narrow(filter(test, axis(context)), predicates)]
        else:
            found = _narrow(filter(test, self._reach(contexts)), predicates)
        return found if self.axis in ("attribute", "self") else in_document_order(found)

    def _reach(self, contexts: list[Item]) -> Iterable[Item]:
        """The union of the axes, in linear time: once a walk meets an earlier one, it has nothing more to add."""
        axis, seen = AXES[self.axis], dict[Item, None]()
        for context in contexts[-1:] if self.axis == "preceding" else contexts:
            for item in axis(context):
                if item in seen:
                    break
                seen[item] = None
        return seen


EVERY_LEVEL = Step("descendant-or-self", TYPE_TESTS["node"])
"""What "//" stands for."""


def _narrow(candidates: Iterable[Item], predicates: Sequence[Expression]) -> list[Item]:
    if predicates and (wanted := predicates[0].constant) is not None and wanted < 1 << 31:
        candidates = islice(candidates, int(wanted))
    items = list(candidates)
    for predicate in predicates:
        evaluate, size = predicate.evaluate, len(items)
        if predicate.kind is float:
            items = [item for position, item in enumerate(items, 1) if evaluate(item, position, size) == position]
        else:
            items = [item for position, item in enumerate(items, 1) if evaluate(item, position, size)]
    return items


def _root(item: Item, position: int, size: int) -> list[Item]:
    while item.parent_node is not None:
        item = item.parent_node
    return [item]


ROOT = Expression(_root, list)
CONTEXT = Expression(lambda item, position, size: [item], list)


def path(start: Expression, written: list[Step]) -> Expression:
    steps: list[Step] = []
    for step in written:
        if steps and steps[-1] is EVERY_LEVEL and step.axis == "child" and not step.counts_positions:
            steps[-1] = replace(step, axis="descendant")
        else:
            steps.append(step)
    first = start.to(list)

    def evaluate(item: Item, position: int, size: int) -> list[Item]:
        items: list[Item] = first(item, position, size)
        for step in steps:
            items = step.select(items)
        return items

    return Expression(evaluate, list, start.uses_position)


def filtered(source: Expression, predicates: list[Expression]) -> Expression:
    nodes = source.to(list)
    return Expression(lambda *context: _narrow(nodes(*context), predicates), list, source.uses_position)
