"""Compare our interfaces with Chromium's: `python docs/generate_support.py`.

It writes docs/support.md and the list by which reports name missing APIs. It needs Playwright, and Chromium on the
PATH or in $CHROMIUM.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import emubrowser
from emubrowser.loading.missing_apis import ABSENT_APIS

PAGE = Path(__file__).with_name("support.md")
MARKER = "<!-- The rest is written by generate_support.py. -->"
INVENTORY = """<script>
const found = {};
for (const name of Object.getOwnPropertyNames(window)) {
  const value = window[name], own = object => Object.getOwnPropertyNames(object ?? {});
  const isHolder = typeof value === "function" ? /^[A-Z]/.test(name) : /^(console|CSS|Intl|Math|JSON)$/.test(name);
  found[name] = isHolder ? [...own(value), ...own(value.prototype)] : [];
}
document.title = JSON.stringify(found);
</script>"""
# Every function has these, and libraries' own objects have members with the others' names.
NOT_MEMBERS = {"length", "name", "prototype", "constructor", "arguments", "caller"}
SHORTEST_TELLING_NAME = 7


def inventories() -> tuple[dict[str, list[str]], dict[str, list[str]], str]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    url = "https://localhost/"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        page = browser.new_page()
        page.route(url, lambda route: route.fulfill(body=INVENTORY, content_type="text/html"))
        page.goto(url)
        theirs, version = json.loads(page.title()), browser.version.partition(".")[0]
    ours = json.loads(emubrowser.render_html(INVENTORY, url).title)
    return ours, {name: members for name, members in theirs.items() if not name.startswith("__")}, version


def wrapped(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def main() -> None:
    ours, theirs, version = inventories()
    absent_globals = sorted(theirs.keys() - ours.keys())
    # These two get their members on first use.
    comparable = sorted(name for name in ours.keys() & theirs.keys() if name not in ("CSSStyleDeclaration", "RegExp"))
    absent = {name: sorted(set(theirs[name]) - set(ours[name]) - NOT_MEMBERS) for name in comparable}
    present = {member for members in ours.values() for member in members} | ours.keys()

    lines = list(absent_globals)
    for name, members in absent.items():
        telling = {each for each in members if each not in present and len(each) >= SHORTEST_TELLING_NAME}
        lines += [f"{name}.{member}{'!' * (member in telling)}" for member in members]
    Path(ABSENT_APIS).write_text("\n".join(lines) + "\n", encoding="ascii")

    partial = [f"| `{name}` | {wrapped(members)} |" for name, members in absent.items() if members]
    sections = [
        PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER,
        f"## Supported, with every member that Chromium {version} has",
        wrapped(sorted(name for name in ours if not absent.get(name))),
        "## Supported, without some members",
        "\n".join(["| Interface | Absent members |", "| --- | --- |", *partial]),
        "## Absent",
        wrapped(absent_globals),
    ]
    PAGE.write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    print(f"{len(ours)} globals supported, {len(absent_globals)} absent", file=sys.stderr)


if __name__ == "__main__":
    main()
