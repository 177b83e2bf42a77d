"""Actions fire what Chromium fires under Playwright, and leave the same state."""

import json

import pytest

from tests.driving.record_events import PAGE, RECORDING, SCENARIOS, play


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_events_are_chromiums(browser, scenario):
    with browser.open(PAGE) as page:
        assert play(page, scenario) == json.loads(RECORDING.read_text("utf-8"))[scenario]
        assert page.report.errors == []
