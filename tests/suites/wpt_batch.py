"""Render each URL in the file URLS into the JSON Lines file OUT, as the Web Platform Tests runner asks."""

import json
import sys
import traceback
from pathlib import Path

import emubrowser

HARNESS_SECONDS = 12


def main(urls, out):
    with open(out, "w") as records:
        for url in Path(urls).read_text().split():
            try:
                content = emubrowser.render(url, wait=HARNESS_SECONDS, timeout=40).xml()
            except Exception:  # The runner then fails this file alone, for giving no result.
                traceback.print_exc()
                continue
            print(json.dumps({"url": url, "content": content}), file=records, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
