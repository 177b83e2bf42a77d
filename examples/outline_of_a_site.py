"""Crawl two links deep, and print each page under the one before: `python examples/outline_of_a_site.py URL`."""

import sys

from emubrowser import Crawler

for page in Crawler(sys.argv[1], order="depth", synchronous=True, max_depth=2):
    print("  " * page.depth + (page.error or page.title))
