"""Unicode normalization in linear time. https://www.unicode.org/reports/tr15/#Stream_Safe_Text_Format"""

import re
import unicodedata
from typing import Literal

_RUN_OF_MARKS = re.compile(r"([^\w\x00-\u02ff]{256})")


def normalized(form: Literal["NFC", "NFD"], text: str) -> str:
    """Python sorts combining marks in quadratic time and cannot be interrupted, so a long run is taken in pieces."""
    if len(text) <= 256:
        return unicodedata.normalize(form, text)
    return "".join([unicodedata.normalize(form, piece) for piece in _RUN_OF_MARKS.split(text)])
