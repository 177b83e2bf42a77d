"""The examples in the user's manual run, and its links lead somewhere."""

import re
from importlib.util import find_spec

import pytest

from tests.manual import FENCE, ROOT, examples_in, run_example

PAGES = ["batch.md", "cli.md", "ie7.md", "intl.md", "library.md", "limits.md", "output.md", "pages.md"]
if find_spec("scrapy"):
    PAGES.append("scrapy.md")
DOCUMENTS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("corpus/*.md")])


def prose_of(path):
    return FENCE.sub("", path.read_text("utf-8"))


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("language", "code"), examples_in(*PAGES))
def test_example_runs_and_prints_something(language, code):
    result = run_example(language, code, ROOT)
    assert result.stdout or result.stderr


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings_that_exist(document):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(document)):
        target = document.parent / file if file else document
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"
