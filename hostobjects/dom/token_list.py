"""https://dom.spec.whatwg.org/#interface-domtokenlist"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from hostobjects.idl import (
    UNDEFINED,
    DOMException,
    PlatformObject,
    Undefined,
    UnsignedLong,
    attribute,
    interface,
    method,
)
from hostobjects.infra import WHITESPACE, ascii_lower, split_on_whitespace

if TYPE_CHECKING:
    from hostobjects.dom.element import Element

_WHITESPACE = frozenset(WHITESPACE)


@interface(iterable=True)
class DOMTokenList(PlatformObject):
    def __init__(self, element: Element, key: str, supported: Collection[str] | None = None) -> None:
        self._element, self._key, self._supported = element, key, supported
        self._text = ""
        self._tokens: list[str] = []

    def tokens(self) -> list[str]:
        text = self._element.attrs.get(self._key, "")
        if text != self._text:
            self._text, self._tokens = text, list(dict.fromkeys(split_on_whitespace(text)))
        return self._tokens

    def _update(self, tokens: Iterable[str]) -> None:
        self._tokens = list(dict.fromkeys(tokens))
        self._text = " ".join(self._tokens)
        if self._text or self._key in self._element.attrs:
            self._element.set_attr(self._key, self._text)

    @attribute
    def length(self) -> int:
        return len(self.tokens())

    @attribute
    def value(self) -> str:
        return self._element.attrs.get(self._key, "")

    @value.setter
    def value(self, value: str) -> None:
        self._element.set_attr(self._key, value)

    @method
    def to_string(self) -> str:
        return self.value

    @method
    def item(self, index: UnsignedLong) -> str | None:
        tokens = self.tokens()
        return tokens[index] if index < len(tokens) else None

    @method
    def contains(self, token: str) -> bool:
        return token in self.tokens()

    @method
    def add(self, *tokens: str) -> None:
        _check(*tokens)
        self._update([*self.tokens(), *tokens])

    @method
    def remove(self, *tokens: str) -> None:
        _check(*tokens)
        self._update([token for token in self.tokens() if token not in tokens])

    @method
    def toggle(self, token: str, force: bool | Undefined = UNDEFINED) -> bool:
        _check(token)
        is_present = token in self.tokens()
        wanted = not is_present if force is UNDEFINED else force
        if wanted != is_present:
            (self.add if wanted else self.remove)(token)
        return wanted

    @method
    def replace(self, token: str, new_token: str) -> bool:
        _check(new_token and token, new_token)
        if token not in self.tokens():
            return False
        self._update([new_token if each == token else each for each in self.tokens()])
        return True

    @method
    def supports(self, token: str) -> bool:
        if self._supported is None:
            raise TypeError(f"the {self._key} attribute has no list of supported tokens")
        return ascii_lower(token) in self._supported

    def indexed_length(self) -> int:
        return len(self.tokens())

    def indexed_item(self, index: int) -> str | None:
        return self.item(index)


def _check(*tokens: str) -> None:
    for token in tokens:
        if not token:
            raise DOMException("a token must not be empty", "SyntaxError")
        if not _WHITESPACE.isdisjoint(token):
            raise DOMException(f"the token '{token}' contains white space", "InvalidCharacterError")
