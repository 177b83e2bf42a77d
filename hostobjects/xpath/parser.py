"""From the text of an expression to a function that evaluates it. https://www.w3.org/TR/1999/REC-xpath-19991116/"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from hostobjects.dom.namespaces import XML
from hostobjects.idl import DOMException
from hostobjects.xpath import axes, functions, operators, paths
from hostobjects.xpath.axes import AXES, TYPE_TESTS, Test
from hostobjects.xpath.paths import EVERY_LEVEL, Step
from hostobjects.xpath.values import NUMBER, Expression

MAX_NESTING = 40

_NAME = r"[^\W\d][\w.\-\xb7\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e\u203f\u2040]*+"
_TOKEN = re.compile(
    rf"""[ \t\r\n]*+(?:(?P<number>{NUMBER})|(?P<literal>"[^"]*+"|'[^']*+')|(?P<name>{_NAME}(?::(?:{_NAME}|\*))?|\*)"""
    r"|(?P<symbol>//|::|\.\.|[!<>]=|.)|(?P<end>\Z))",
    re.DOTALL,
)


class _Token(NamedTuple):
    kind: str | None
    text: str


def parse(source: str, resolver: Callable[[str], str | None] | None) -> Expression:
    return _Parser(source, resolver).whole_expression()


class _Parser:
    """Recursive descent. Whether "*" or "div" is a name or an operator follows from where it is met."""

    def __init__(self, source: str, resolver: Callable[[str], str | None] | None) -> None:
        self._source, self._resolver = source, resolver
        tokens = [_Token(found.lastgroup, found[found.lastgroup or 0]) for found in _TOKEN.finditer(source)]
        self._unread = [_Token("end", ""), *reversed(tokens)]
        self._nesting = 0

    def whole_expression(self) -> Expression:
        expression = self._binary()
        if self._unread[-1].kind != "end":
            self._fail()
        return expression

    def _fail(self, reason: str = "") -> NoReturn:
        text = self._unread[-1].text
        reason = reason or (f"{text!r} is out of place" if text else "it ends too soon")
        raise DOMException(f"{self._source[:200]!r} is not a valid XPath expression: {reason}", "SyntaxError")

    def _take(self, *texts: str) -> str | None:
        return self._unread.pop().text if self._unread[-1].text in texts else None

    def _expect(self, text: str) -> None:
        if not self._take(text):
            self._fail()

    def _name(self) -> str:
        if self._unread[-1].kind != "name":
            self._fail()
        return self._unread.pop().text

    def _enclosed(self) -> Expression:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            self._fail(f"it is nested more than {MAX_NESTING} deep")
        expression = self._binary()
        self._nesting -= 1
        return expression

    def _binary(self, level: int = 0) -> Expression:
        if level == len(operators.PRECEDENCE):
            return self._unary()
        operands, symbols = [self._binary(level + 1)], []
        while symbol := self._take(*operators.PRECEDENCE[level]):
            symbols.append(symbol)
            operands.append(self._binary(level + 1))
        return operators.combine(operands, symbols) if symbols else operands[0]

    def _unary(self) -> Expression:
        minuses = 0
        while self._take("-"):
            minuses += 1
        operands = [self._path()]
        while self._take("|"):
            operands.append(self._path())
        union = operators.combine(operands, ["|"]) if len(operands) > 1 else operands[0]
        return operators.signed(union, -1 if minuses % 2 else 1) if minuses else union

    def _path(self) -> Expression:
        steps: list[Step] = []
        if self._unread[-1].text in ("/", "//"):
            start = paths.ROOT
            after = self._unread[-2]
            if after.kind != "name" and after.text not in (".", "..", "@") and self._take("/"):
                return start
        elif primary := self._primary():
            start = paths.filtered(primary, predicates) if (predicates := self._predicates()) else primary
        else:
            start = paths.CONTEXT
            steps.append(self._step())
        while separator := self._take("/", "//"):
            steps += [EVERY_LEVEL, self._step()] if separator == "//" else [self._step()]
        return paths.path(start, steps) if steps else start

    def _primary(self) -> Expression | None:
        kind, text = self._unread[-1]
        if kind == "number":
            number = float(self._unread.pop().text)
            return Expression(lambda *context: number, float, constant=number)
        if kind == "literal":
            literal = self._unread.pop().text[1:-1]
            return Expression(lambda *context: literal, str)
        if self._take("$"):
            # The DOM cannot bind variables, and Chromium reads each as the empty string.
            self._name()
            return Expression(lambda *context: "", str)
        if self._take("("):
            expression = self._enclosed()
            self._expect(")")
            return expression
        return self._call() if kind == "name" and text not in TYPE_TESTS and self._unread[-2].text == "(" else None

    def _call(self) -> Expression:
        name = self._name()
        self._expect("(")
        arguments: list[Expression] = []
        while not self._take(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._enclosed())
        return functions.call(name, arguments) or self._fail(f"no function {name}() takes {len(arguments)} arguments")

    def _step(self) -> Step:
        if dots := self._take(".", ".."):
            return Step("self" if dots == "." else "parent", TYPE_TESTS["node"])
        if self._unread[-1].text in AXES and self._unread[-2].text == "::":
            axis = self._name()
            self._expect("::")
        else:
            axis = "attribute" if self._take("@") else "child"
        return Step(axis, self._node_test(axis), self._predicates())

    def _node_test(self, axis: str) -> Test:
        name = self._name()
        if name in TYPE_TESTS and self._take("("):
            has_target = name == "processing-instruction" and self._unread[-1].kind == "literal"
            test = axes.target_test(self._unread.pop().text[1:-1].strip()) if has_target else TYPE_TESTS[name]
            self._expect(")")
            return test
        prefix, _, local_name = name.rpartition(":")
        return axes.name_test(axis, self._namespace(prefix) if prefix else None, local_name)

    def _namespace(self, prefix: str) -> str:
        namespace = None if self._resolver is None else self._resolver(prefix)
        if namespace is None and prefix != "xml":
            raise DOMException(f"the prefix {prefix!r} stands for no namespace", "NamespaceError")
        return XML if namespace is None else namespace

    def _predicates(self) -> list[Expression]:
        predicates = []
        while self._take("["):
            predicates.append(self._enclosed())
            self._expect("]")
        return predicates
