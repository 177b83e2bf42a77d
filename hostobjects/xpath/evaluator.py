"""https://dom.spec.whatwg.org/#interface-xpathevaluator"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from hostobjects.dom.node import Node
from hostobjects.idl import (
    UNDEFINED,
    Current,
    Partial,
    PlatformObject,
    Thrown,
    UnsignedShort,
    constructor,
    interface,
)

if TYPE_CHECKING:
    from hostobjects.window.window import Window
    from hostobjects.xpath.result import XPathExpression, XPathResult

members = Partial("Document", "XPathEvaluator")


@interface()
class XPathEvaluator(PlatformObject):
    @constructor
    def __init__(self) -> None:
        pass


@members.method
def create_expression(
    self: PlatformObject, scope: Current[Window], expression: str, resolver: object = None
) -> XPathExpression:
    from hostobjects.xpath.parser import parse
    from hostobjects.xpath.result import XPathExpression

    if isinstance(resolver, str | int | float):
        raise TypeError("the namespace resolver must be a function or an object")
    return XPathExpression(parse(expression, None if resolver is None else partial(_ask, scope, resolver)))


@members.method
def create_ns_resolver(self: PlatformObject, node: Node) -> Node:
    return node


@members.method
def evaluate(
    self: PlatformObject,
    scope: Current[Window],
    expression: str,
    context: Node,
    resolver: object = None,
    type: UnsignedShort = 0,
    result: object = None,
) -> XPathResult:
    return create_expression(self, scope, expression, resolver).evaluate(context, type, result)


def _ask(scope: Window, resolver: Any, prefix: str) -> str | None:
    """https://webidl.spec.whatwg.org/#call-a-user-objects-operation"""
    realm = scope.realm
    try:
        if getattr(resolver, "is_callable", False):
            answer = resolver.call(prefix)
        else:
            lookup: Any = realm.get_property(resolver, "lookupNamespaceURI")
            if not getattr(lookup, "is_callable", False):
                raise Thrown(realm.intrinsic("TypeError").construct("the resolver has no lookupNamespaceURI method"))
            answer = lookup.call(prefix, this=resolver)
        return None if answer is None or answer is UNDEFINED else str(realm.convert(answer, str))
    except Thrown as thrown:
        getattr(resolver, "realm", realm).scope.report_exception(thrown.value)
        return None
