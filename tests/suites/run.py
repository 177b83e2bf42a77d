"""Run the acceptance suites, and fail on any failure that known_failures.tsv does not list."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.suites import known_failures
from tests.suites.known_failures import Failure

PYTHON = shlex.quote(sys.executable)


def score(script, arguments, only):
    """Set a suite up, run it, and return its JSON report."""
    subprocess.run([sys.executable, script, "setup"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        selection = [f"--only={case}" for case in only]
        subprocess.run([sys.executable, script, "score", "--json", report, *arguments, *selection], check=False)
        return json.loads(report.read_bytes())


def run_sites(shared, only=()):
    report = score(shared / "sites/sites.py", ["--cmd", f"{PYTHON} -m emubrowser render {{url}}"], only)
    return {row["site"]: Failure(1, row["problem"]) for row in report["sites"] if not row["passed"]}


def run_wpt(shared, only=()):
    command = f"{PYTHON} -m tests.suites.wpt_batch {{urls}} {{out}}"
    report = score(shared / "wpt/wpt.py", ["--batch-cmd", command, "--jobs", str(os.cpu_count())], only)
    return {
        file: Failure(len(result["failures"]), result["message"] or ": ".join(next(iter(result["failures"].items()))))
        for file, result in report["files"].items()
        if result["failures"]
    }


def run_html5lib(shared, only=()):
    """Quick enough to run whole every time."""
    command = [sys.executable, "-m", "tests.suites.html5lib_trees", shared / "html5lib-tests"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    failures = {case: Failure(1, "the tree differs") for case in re.findall(r"^FAIL (.+)", output, re.MULTILINE)}
    summary = re.search(r"^[1-9]\d* passed, (\d+) failed$", output, re.MULTILINE)
    if summary is None or int(summary[1]) != len(failures):
        raise RuntimeError(f"the html5lib suite did not finish:\n{output}")
    print(summary[0])
    return failures


SUITES = {"html5lib": run_html5lib, "sites": run_sites, "wpt": run_wpt}


def find_failures(suite, shared, listed):
    """Some cases depend on real time, so a new failure counts only if it happens twice."""
    failures = SUITES[suite](shared)
    if new := known_failures.in_excess(failures, listed):
        print(f"{suite}: running the {len(new)} new failures again")
        again = SUITES[suite](shared, list(new))
        for case, failure in new.items():
            if case not in again or again[case].count < failure.count:
                print(f"UNSTABLE {suite} {case}: {failure.reason!a}")
                del failures[case]
                if case in again:
                    failures[case] = again[case]
    return failures


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.suites.run", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds html5lib-tests, sites and wpt")
    parser.add_argument("--suite", action="append", choices=SUITES, help="only this suite; may be repeated")
    parser.add_argument("--update", action="store_true", help="rewrite the list from this run, keeping its reasons")
    arguments = parser.parse_args()
    if not arguments.shared.is_dir():
        parser.error(f"{arguments.shared} is not a folder")
    sys.stdout.reconfigure(line_buffering=True)

    known = known_failures.read()
    new_count = 0
    for suite in arguments.suite or SUITES:
        listed = known.get(suite, {})
        failures = find_failures(suite, arguments.shared, listed)
        new = known_failures.in_excess(failures, listed)
        for case, failure in new.items():
            print(f"NEW FAILURE {suite} {case} ({failure.count}): {failure.reason[:200]!a}")
        for case in known_failures.in_excess(listed, failures):
            print(f"IMPROVED {suite} {case}: shrink the list with --update")
        print(f"{suite}: {len(failures) - len(new)} known failures, {len(new)} new")
        new_count += len(new)
        if arguments.update:
            known[suite] = known_failures.updated(listed, failures)
            known_failures.write(known)
    return 1 if new_count and not arguments.update else 0


if __name__ == "__main__":
    sys.exit(main())
