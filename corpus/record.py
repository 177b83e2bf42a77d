"""Record what Chromium gives for corpus pages: `python -m corpus.record NAME...`, or no name for all."""

from __future__ import annotations

import os
import shutil
import sys

from playwright.sync_api import Browser, sync_playwright

from corpus.case import Case, case_names
from corpus.server import CorpusServer

_TEXTS_OF_MATCHES = """expression => {
  const nodes = document.evaluate(expression, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({length: nodes.snapshotLength}, (_, index) => nodes.snapshotItem(index).textContent);
}"""


def observe(browser: Browser, server: CorpusServer, case: Case) -> str:
    options = case.render_options
    width, height = map(int, options["viewport"].split("x"))
    logged: list[str] = []
    with browser.new_context(
        locale=options["locale"],
        timezone_id=options["timezone"],
        viewport={"width": width, "height": height},
        user_agent=options.get("user_agent"),
        java_script_enabled=options.get("js", True),
    ) as context:
        context.on("console", lambda message: logged.append(message.text) if message.type == "log" else None)
        page = context.new_page()
        page.on("pageerror", lambda error: print(f"{case.name}: uncaught {error.message}", file=sys.stderr))
        page.goto(server.url(case.path), wait_until="commit")
        page.wait_for_load_state()
        activity = None
        while activity != (activity := (len(logged), page.url)):
            page.wait_for_timeout(case.seconds * 1000)
        matches = [page.evaluate(_TEXTS_OF_MATCHES, expression) for expression in case.xpath]
    return server.restore_placeholders(case.format_result(logged, matches))


def record(browser: Browser, server: CorpusServer, case: Case) -> bool:
    if case.options.get("profile", "chrome") != "chrome":
        print(f"{case.name}: skipped, as Chromium cannot stand in for its profile")
        return True
    result = observe(browser, server, case)
    if not result:
        print(f"{case.name}: not recorded, as it logs nothing and has no xpath", file=sys.stderr)
        return False
    if (second := observe(browser, server, case)) != result:
        print(f"{case.name}: not recorded, as two runs differ:\n{result}--- and ---\n{second}", file=sys.stderr)
        return False
    case.write_expected(f"Chromium {browser.version}", result)
    print(f"{case.name}: recorded {len(result.splitlines())} lines")
    return True


def main(names: list[str]) -> int:
    if unknown := set(names) - set(case_names()):
        sys.exit(f"no such page in the corpus: {', '.join(sorted(unknown))}")
    program = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with CorpusServer() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        outcomes = [record(browser, server, Case.load(name)) for name in names or case_names()]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
