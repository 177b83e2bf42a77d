"""Compile selectors to closures that match from right to left.

Every search along ancestors, siblings or descendants leaves its answers in the Context, so a query visits each element
a bounded number of times per combinator. A shadow root stands in for its host, which only `:host` can match.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import ELEMENT, FRAGMENT
from hostobjects.infra import ascii_lower, split_on_whitespace
from hostobjects.selectors.attributes import attribute_test
from hostobjects.selectors.model import ANY_NAMESPACE, Complex, Compound, SelectorList, Simple
from hostobjects.selectors.states import (
    STATES,
    Context,
    Test,
    direction_of,
    language_test,
    next_element,
    parent_element,
    parent_or_host,
    previous_element,
)

Step = Callable[[Any], Any]


def compile_list(selectors: SelectorList) -> Test:
    """A test for elements, which a selector of pseudo-elements never passes."""
    return _any([compile_complex(selector) for selector in selectors if not selector.pseudo_elements])


def compile_complex(selector: Complex) -> Test:
    """A test for the selector's subject, or for the element that its pseudo-element belongs to."""
    if selector.test is None:
        left, *rest = selector.compounds
        test = _compound(left, None)
        for compound in rest:
            if compound.combinator in " >":
                step = _parent_or_shadow_root if _may_match_host(left) else parent_element
            else:
                step = previous_element
            test = _compound(compound, (_next_to if compound.combinator in ">+" else _somewhere_along)(step, test))
            left = compound
        selector.test = test
    return selector.test


def may_match_host(selector: Complex) -> bool:
    """Whether the compiled selector may be given a shadow root."""
    return _may_match_host(selector.compounds[-1])


def _may_match_host(compound: Compound) -> bool:
    return bool(compound.simples) and all(
        simple.kind == "pseudo-class"
        and (
            simple.name in ("host", "host-context")
            or (simple.name in ("is", "where", "&") and any(map(may_match_host, simple.selectors or ())))
        )
        for simple in compound.simples
    )


def _parent_or_shadow_root(node: Any) -> Any:
    return node.parent_node if parent_or_host(node) is not None else None


def _any(tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]

    def test(element: Any, context: Context) -> bool:
        for each in tests:  # noqa: SIM110 (a generator costs twice as much)
            if each(element, context):
                return True
        return False

    return test


def _all(tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]

    def test(element: Any, context: Context) -> bool:
        for each in tests:  # noqa: SIM110
            if not each(element, context):
                return False
        return True

    return test


def _compound(compound: Compound, relation: Test | None) -> Test:
    tests = [_SIMPLE_TESTS[simple.kind](simple) for simple in compound.simples]
    return _all(tests if relation is None else [*tests, relation])


def _next_to(step: Step, test: Test) -> Test:
    return lambda node, context: (other := step(node)) is not None and test(other, context)


def _somewhere_along(step: Step, test: Test) -> Test:
    def search(node: Any, context: Context) -> bool:
        known = context.memo[search]
        passed, found = [], False
        while (node := step(node)) is not None:
            if node in known:
                found = known[node]
                break
            passed.append(node)
            if test(node, context):
                found = True
                break
        for each in passed:
            known[each] = found
        return found

    return search


def _somewhere_below(test: Test) -> Test:
    def search(root: Any, context: Context) -> bool:
        known = context.memo[search]
        if root in known:
            return bool(known[root])
        path = [(root, root.child_elements())]
        while path:
            child = next(path[-1][1], None)
            if child is None:
                known[path.pop()[0]] = False
            elif known.get(child) or test(child, context):
                known.update((ancestor, True) for ancestor, _ in path)
                return True
            elif child not in known and child.first_child is not None:
                path.append((child, child.child_elements()))
        return False

    return search


def _among_children(test: Test) -> Test:
    return _remembered(lambda element, context: any(test(child, context) for child in element.child_elements()))


def _remembered(test: Test) -> Test:
    def remembered(element: Any, context: Context) -> bool:
        known = context.memo[remembered]
        if element not in known:
            known[element] = test(element, context)
        return bool(known[element])

    return remembered


def _relative(selector: Complex) -> Test:
    """An argument of `:has()`, matched from left to right."""
    relation = None
    for compound in reversed(selector.compounds):
        test = _compound(compound, relation)
        if compound.combinator in " >":
            relation = (_somewhere_below if compound.combinator == " " else _among_children)(test)
        else:
            relation = (_next_to if compound.combinator == "+" else _somewhere_along)(next_element, test)
    assert relation is not None
    return relation


def _type(simple: Simple) -> Test:
    name, lower, namespace = simple.name, ascii_lower(simple.name), simple.namespace
    tests: list[Test] = []
    if name != lower:
        tests.append(lambda e, context: e.local_name == (lower if context.is_html and e.namespace == HTML else name))
    elif name:
        tests.append(lambda e, _: e.local_name == name)
    if namespace != ANY_NAMESPACE:
        tests.append(lambda e, _: e.namespace == namespace)
    return _all(tests)


def _id(simple: Simple) -> Test:
    name, lower = simple.name, ascii_lower(simple.name)
    return lambda e, context: (
        ascii_lower(e.attrs.get("id", "")) == lower if context.quirks else e.attrs.get("id") == name
    )


def _class(simple: Simple) -> Test:
    name, lower = simple.name, ascii_lower(simple.name)

    def test(element: Any, context: Context) -> bool:
        classes = element.attrs.get("class")
        if classes is None:
            return False
        if context.quirks:
            classes = ascii_lower(classes)
            return lower in classes and lower in split_on_whitespace(classes)
        return name in classes and (name in classes.split(" ") or name in split_on_whitespace(classes))

    return test if split_on_whitespace(name) == [name] else _any([])


def _pseudo_class(simple: Simple) -> Test:
    name, selectors, argument = simple.name, simple.selectors, simple.argument
    if name in STATES or (name == "&" and selectors is None):
        return STATES.get(name) or STATES["scope"]
    if name.startswith("nth-"):
        return _nth(simple)
    if name in ("host", "host-context"):
        return _host(simple)
    if name == "lang":
        return language_test(argument)
    if name == "dir":
        return lambda element, _: direction_of(element) == ascii_lower(argument)
    if name == "state":
        return lambda element, _: argument in (getattr(element, "custom_states", None) or ())
    if name == "has":
        return _any([_relative(selector) for selector in selectors or ()])
    inner = compile_list(selectors or [])
    if name == "not":
        return lambda element, context: not inner(element, context)
    if hosts := [selector for selector in selectors or () if may_match_host(selector)]:
        on_element, on_host = inner, compile_list(hosts)
        inner = lambda node, context: (on_element if node.node_type == ELEMENT else on_host)(node, context)  # noqa: E731
    # Nested rules can repeat their parent's selector exponentially often.
    return _remembered(inner) if name == "&" else inner


def _host(simple: Simple) -> Test:
    test = _all([]) if simple.selectors is None else compile_list(simple.selectors)
    if simple.name == "host-context":
        test = _any([test, _somewhere_along(parent_or_host, test)])
    return lambda node, context: node.node_type == FRAGMENT and test(node.host, context)


def _positions(siblings: Iterable[Any], by_type: bool, backwards: bool) -> dict[Any, int]:
    counts: dict[object, int] = {}
    positions = {}
    for each in reversed(list(siblings)) if backwards else siblings:
        group = (each.local_name, each.namespace) if by_type else None
        positions[each] = counts[group] = counts.get(group, 0) + 1
    return positions


def _nth(simple: Simple) -> Test:
    name, (a, b) = simple.name, simple.argument
    by_type, backwards = name.endswith("type"), "last" in name
    among = None if simple.selectors is None else compile_list(simple.selectors)

    def test(element: Any, context: Context) -> bool:
        parent = element.parent_node
        if among is not None and not among(element, context):
            return False
        if parent is None:
            position = 1
        elif among is not None:
            known = context.memo[test]
            if element not in known:
                known.update(_positions((e for e in parent.child_elements() if among(e, context)), False, backwards))
            position = known[element]
        else:
            # Kept on the parent, so that calling `matches` for each row of a list is linear too.
            tables: dict[str, dict[Any, int]]
            changed_at, tables = getattr(parent, "child_positions", (-1, {}))
            if changed_at != parent.changed_at:
                parent.child_positions = parent.changed_at, (tables := {})
            if element not in tables.get(name, ()):
                tables[name] = _positions(parent.child_elements(), by_type, backwards)
            position = tables[name][element]
        return bool(position == b if a == 0 else (position - b) % a == 0 and (position - b) // a >= 0)

    return test


_SIMPLE_TESTS: dict[str, Callable[[Simple], Test]] = {
    "type": _type,
    "id": _id,
    "class": _class,
    "attribute": attribute_test,
    "pseudo-class": _pseudo_class,
}
