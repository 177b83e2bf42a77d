import pytest

import emubrowser
from corpus.case import Case, case_names


def text_of(match):
    return match if isinstance(match, str) else match.xpath("string()")


@pytest.mark.parametrize("name", case_names())
def test_page_gives_the_reference_result(name, server):
    case = Case.load(name)
    source, expected = case.read_expected()
    assert source.startswith("Microsoft" if case.options.get("profile") == "ie7" else "Chromium")

    snapshot = emubrowser.render(server.url(case.path), **case.render_options)

    report = snapshot.report
    print(report.ended, *report.errors, sep="\n")
    logged = [message.text for message in report.console if message.level == "log"]
    matches = [[text_of(match) for match in snapshot.xpath(expression)] for expression in case.xpath]
    assert server.restore_placeholders(case.format_result(logged, matches)) == expected
    assert report.limit is None
