"""What a page's scripts log."""

import emubrowser


def console_of(markup, url=None, **options):
    """Of a page that must settle without an error."""
    report = emubrowser.render_html(markup, url, **options).report
    assert (report.errors, report.limit) == ([], None)
    return [message.text for message in report.console]
