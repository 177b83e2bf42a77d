"""Run https://github.com/html5lib/html5lib-tests through real page loads.

Usage: python -m tests.suites.html5lib_trees FOLDER
"""

import sys
from pathlib import Path

import emubrowser
from corpus.server import CorpusServer
from hostobjects.encoding.charsets import lookup
from hostobjects.parsing.fragments import parse_fragment
from tests.suites.tree_format import context_element, dump, read_cases


def builds_expected_tree(browser, case):
    context = case.get("document-fragment")
    with browser.open_html("<!doctype html>" if context else case["data"]) as page:
        root = parse_fragment(context_element(page.document, context), case["data"]) if context else page.document
        return dump(root) == case["document"].rstrip("\n")


def finds_expected_encoding(browser, server, case):
    url = server.add("/encoded", case["data"].encode("latin-1"), "text/html")
    with browser.open(url) as page:
        return page.document.encoding == lookup(case["encoding"].strip())


def results(folder):
    with emubrowser.Browser() as scripted, emubrowser.Browser(js=False) as plain, CorpusServer() as server:
        for path in sorted(folder.glob("tree-construction/**/*.dat")):
            for number, case in enumerate(read_cases(path), 1):
                browser = plain if "script-off" in case else scripted
                yield f"{path.relative_to(folder)}:{number}", builds_expected_tree(browser, case)
        for path in sorted(folder.glob("encoding/**/*.dat")):
            for number, case in enumerate(read_cases(path, "latin-1"), 1):
                yield f"{path.relative_to(folder)}:{number}", finds_expected_encoding(scripted, server, case)


def main(folder):
    outcomes = dict(results(Path(folder)))
    failures = [name for name, passed in outcomes.items() if not passed]
    for name in failures:
        print("FAIL", name)
    print(f"{len(outcomes) - len(failures)} passed, {len(failures)} failed")


if __name__ == "__main__":
    main(sys.argv[1])
