"""The keys of a US keyboard, under their names in https://w3c.github.io/uievents-key/"""

from __future__ import annotations

import re
from string import ascii_uppercase
from typing import NamedTuple

from emubrowser.errors import UsageError

MODIFIERS = {"Shift": "shift_key", "Control": "ctrl_key", "Alt": "alt_key", "Meta": "meta_key"}


class Key(NamedTuple):
    key: str
    code: str = ""
    """Empty for a character that no key has, which comes from an input method."""
    key_code: int = 0

    @property
    def text(self) -> str:
        return "\r" if self.key == "Enter" else self.key if len(self.key) == 1 else ""


_NAMED = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
    "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46,
    **{f"F{number}": 111 + number for number in range(1, 13)},
}  # fmt: skip
_PRINTING = [
    *((letter.lower() + letter, f"Key{letter}", ord(letter)) for letter in ascii_uppercase),
    *((f"{digit}{shifted}", f"Digit{digit}", 48 + digit) for digit, shifted in enumerate(")!@#$%^&*(")),
    (" ", "Space", 32), (";:", "Semicolon", 186), ("=+", "Equal", 187), (",<", "Comma", 188), ("-_", "Minus", 189),
    (".>", "Period", 190), ("/?", "Slash", 191), ("`~", "Backquote", 192), ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220), ("]}", "BracketRight", 221), ("'\"", "Quote", 222),
]  # fmt: skip
_KEYS = {
    **{name: Key(name, name, number) for name, number in _NAMED.items()},
    **{name: Key(name, f"{name}Left", number) for name, number in zip(MODIFIERS, (16, 17, 18, 91), strict=True)},
    **{each: Key(each, code, number) for characters, code, number in _PRINTING for each in characters},
    **{code: Key(characters[0], code, number) for characters, code, number in _PRINTING},
    **dict.fromkeys("\r\n", Key("Enter", "Enter", 13)),
}


def parse_chord(chord: str) -> list[Key]:
    """The modifiers of "Control+Shift+a", and then its key."""
    names = re.split(r"(?<=\w)\+(?=.)", chord)
    if not MODIFIERS.keys() >= set(names[:-1]) or not (names[-1] in _KEYS or len(names[-1]) == 1):
        raise UsageError(f"there is no key called {chord!r}; use a character, or a name such as Enter or Control+a")
    return [_KEYS.get(name) or Key(name) for name in names]
