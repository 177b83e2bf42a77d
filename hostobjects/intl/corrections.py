"""Date formats that Babel's copy of CLDR lacks, or where its release differs from Chromium's in everyday output.

Keys are Babel's identifiers, or languages.
"""

SKELETONS = {
    "cs": {"yMd": "d. M. y"},
    # Pages use this locale to get ISO dates.
    "en_CA": {"yMd": "y-MM-dd", "yMEd": "E, y-MM-dd", "yM": "y-MM", "Md": "MM-dd"},
    "fr": {"H": "HH 'h'"},
    "hi": {"yMMMMd": "d MMMM y"},
    "ko": {"yMd": "y. M. d.", "yMEd": "y. M. d. (E)"},
    "tr": {"yMd": "dd.MM.y"},
    "vi": {"yMMMMd": "d MMMM, y"},
}

AT_TIME = {
    "cs": ("{1} v {0}", "{1} v {0}", "{1} {0}", "{1} {0}"),
    "da": ("{1} kl. {0}", "{1} kl. {0}", "{1}, {0}", "{1}, {0}"),
    "es": ("{1}, {0}", "{1} a las {0}", "{1}, {0}", "{1}, {0}"),
    "fi": ("{1} klo {0}",) * 4,
    "he": ("{1} בשעה {0}", "{1} בשעה {0}", "{1}, {0}", "{1}, {0}"),
    "hi": ("{1} को {0} बजे", "{1} को {0} बजे", "{1}, {0}", "{1}, {0}"),
    "id": ("{1} pukul {0}", "{1} pukul {0}", "{1}, {0}", "{1}, {0}"),
    "ja": ("{1} {0}",) * 4,
    "pl": ("{1} {0}", "{1} {0}", "{1}, {0}", "{1}, {0}"),
    "pt": ("{1} às {0}", "{1} às {0}", "{1}, {0}", "{1}, {0}"),
    "zh": ("{1} {0}",) * 4,
}
"""What joins a date {1} and a time {0}, from the full style to the short."""

DAY_PERIODS = {"en_IN": {"am": "am", "pm": "pm"}}
GMT_FORMATS = {"pt": "GMT%s"}
