"""Render URLs on all cores, and print each title or error: `python examples/titles_of_many.py URL...`."""

import sys

import emubrowser

with emubrowser.Browser(timeout=20) as browser:
    for result in browser.render_many(sys.argv[1:], ordered=True):
        print(result.url, result.snapshot.title if result.snapshot else result.error, sep="\t")
