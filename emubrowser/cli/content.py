"""The flags that say what to print of a page: --format, --xpath and --css."""

from __future__ import annotations

import argparse

from emubrowser.content import FORMATS


def add_content_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--format", choices=FORMATS, default="xml", help="what to print (default: xml)")
    query = parser.add_mutually_exclusive_group()
    query.add_argument("--xpath", metavar="EXPRESSION", help="print only what this XPath gives, one result a line")
    query.add_argument("--css", metavar="SELECTOR", help="print only the matching elements, one a line")
