"""Which doctypes ask for quirks. https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode"""

from __future__ import annotations

from typing import Literal

from hostobjects.infra import ascii_lower
from hostobjects.parsing.lexical import Doctype

_QUIRKY_IDS = ("-//w3o//dtd w3 html strict 3.0//en//", "-/w3c/dtd html 4.0 transitional/en", "html")
_QUIRKY_SYSTEM_ID = "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd"
_QUIRKY_DTDS = {
    "+//silmaril": ["html pro v0r11 19970101"],
    "-//as": ["html 3.0 aswedit + extensions"],
    "-//advasoft ltd": ["html 3.0 aswedit + extensions"],
    "-//ietf": [
        "html 2.0 level 1", "html 2.0 level 2", "html 2.0 strict level 1", "html 2.0 strict level 2", "html 2.0 strict",
        "html 2.0", "html 2.1e", "html 3.0", "html 3.2 final", "html 3.2", "html 3", "html level 0", "html level 1",
        "html level 2", "html level 3", "html strict level 0", "html strict level 1", "html strict level 2",
        "html strict level 3", "html strict", "html",
    ],
    "-//metrius": ["metrius presentational"],
    "-//microsoft": [
        f"internet explorer {major}.0 {kind}" for major in (2, 3) for kind in ("html strict", "html", "tables")
    ],
    "-//netscape comm. corp.": ["html", "strict html"],
    "-//o'reilly and associates": ["html 2.0", "html extended 1.0", "html extended relaxed 1.0"],
    "-//sq": ["html 2.0 hotmetal + extensions"],
    "-//softquad software": ["hotmetal pro 6.0::19990601::extensions to html 4.0"],
    "-//softquad": ["hotmetal pro 4.0::19971010::extensions to html 4.0"],
    "-//spyglass": ["html 2.0 extended"],
    "-//sun microsystems corp.": ["hotjava html", "hotjava strict html"],
    "-//w3c": [
        "html 3 1995-03-24", "html 3.2 draft", "html 3.2 final", "html 3.2", "html 3.2s draft", "html 4.0 frameset",
        "html 4.0 transitional", "html experimental 19960712", "html experimental 970421", "w3 html",
    ],
    "-//w3o": ["w3 html 3.0"],
    "-//webtechs": ["mozilla html 2.0", "mozilla html"],
}  # fmt: skip
_QUIRKY_PREFIXES = tuple(f"{owner}//dtd {dtd}//" for owner, dtds in _QUIRKY_DTDS.items() for dtd in dtds)
_HTML_401_PREFIXES = ("-//w3c//dtd html 4.01 frameset//", "-//w3c//dtd html 4.01 transitional//")
_XHTML_PREFIXES = ("-//w3c//dtd xhtml 1.0 frameset//", "-//w3c//dtd xhtml 1.0 transitional//")


def mode_for(doctype: Doctype) -> Literal["no-quirks", "limited-quirks", "quirks"]:
    public_id, system_id = ascii_lower(doctype.public_id or ""), ascii_lower(doctype.system_id or "")
    if (
        doctype.force_quirks
        or doctype.name != "html"
        or public_id in _QUIRKY_IDS
        or system_id == _QUIRKY_SYSTEM_ID
        or public_id.startswith(_QUIRKY_PREFIXES)
        or (not system_id and public_id.startswith(_HTML_401_PREFIXES))
    ):
        return "quirks"
    return "limited-quirks" if public_id.startswith(_HTML_401_PREFIXES + _XHTML_PREFIXES) else "no-quirks"
