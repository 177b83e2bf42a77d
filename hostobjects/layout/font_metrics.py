"""The size of text, in ems. Departure: there are no fonts, so each character has an average width."""

from unicodedata import east_asian_width

ASCENT, LINE_HEIGHT = 0.9, 1.15
_CHARACTER_WIDTH = 0.5


def width_in_ems(text: str) -> float:
    widths = len(text) if text.isascii() else sum(1 + (east_asian_width(each) in "WF") for each in text)
    return widths * _CHARACTER_WIDTH
