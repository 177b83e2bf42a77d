"""Record what Chromium fires for each scenario: `python -m tests.driving.record_events` rewrites events.json."""

import json
import shutil
from pathlib import Path

PAGE = Path(__file__).with_name("controls.html")
RECORDING = Path(__file__).with_name("events.json")
RESULT = "[...log, state()]"

SCENARIOS = {
    "click": [("click", "#inner"), ("click", "#bold")],
    "dblclick": [("dblclick", "#link")],
    "hover": [("hover", "#inner"), ("hover", "#text"), ("hover", "#text")],
    "cancelled mousedown": [("click", "#text"), ("click", "#keeps"), ("click", "#mute"), ("click", "#inner")],
    "label": [("click", "#label")],
    "check": [("check", "#box"), ("check", "#box"), ("uncheck", "#box"), ("check", "#two")],
    "fill": [("fill", "#text", "new"), ("fill", "#area", "two lines"), ("fill", "#number", "12"), ("click", "#inner")],
    "fill with nothing": [("fill", "#text", ""), ("fill", "#short", "")],
    "fill by label": [("fill", "#caption", "new")],
    "fill too much": [("fill", "#short", "abcdef")],
    "fill a date": [("fill", "#date", "2024-02-29"), ("fill", "#text", "old"), ("fill", "#short", "a")],
    "fill an editor": [("fill", "#editor", "new"), ("type", "#editor", "s")],
    "rewritten by script": [("fill", "#controlled", "a"), ("fill", "#text", "b")],
    "emptied by script": [("fill", "#cleared", "a"), ("press", "#cleared", "Enter"), ("fill", "#text", "b")],
    "select": [("select_option", "#menu", "b"), ("select_option", "#menu", "Third"), ("select_option", "#many", "a")],
    "type": [("type", "#text", "aZ 1!é"), ("type", "#short", "abcd"), ("type", "#fixed", "a")],
    "type a number": [("type", "#number", "-1x.5")],
    "refused keys": [("type", "#refuses", "abcd")],
    "enter": [("fill", "#text", "new"), ("press", "#text", "Enter"), ("press", "#lone", "Enter")],
    "enter elsewhere": [("press", "#area", "Enter"), ("press", "#go", "Enter"), ("press", "#link", "Enter")],
    "space": [("press", "#box", "Space"), ("press", "#go", " ")],
    "editing keys": [
        ("press", "#text", key)
        for key in ("End", "Backspace", "ArrowLeft", "Delete", "Home", "Shift+A", "Control+a", "x")
    ],
    "tab": [
        ("fill", "#text", "new"),
        ("press", "#text", "Tab"),
        ("press", "#short", "Shift+Tab"),
        ("type", "#text", "a"),
    ],
    "arrows": [("press", "#menu", "ArrowDown"), ("press", "#one", "ArrowDown")],
    "escape": [("press", "#opener", "Enter"), ("press", "#inside", "Escape")],
}


def play(page, scenario):
    """The page is ours or Playwright's."""
    page.hover("#rest")
    page.evaluate("log.length = 0")
    for action, *arguments in SCENARIOS[scenario]:
        getattr(page, action)(*arguments)
    return page.evaluate(RESULT)


def main():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        logs = {}
        for scenario in SCENARIOS:
            page = browser.new_page()
            page.goto(PAGE.as_uri())
            logs[scenario] = play(page, scenario)
            page.close()
    RECORDING.write_text(json.dumps(logs, indent=0, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
