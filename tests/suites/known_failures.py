"""The one list of acceptance cases that are known to fail, and how a run is judged against it."""

from pathlib import Path
from typing import NamedTuple

LIST = Path(__file__).with_name("known_failures.tsv")
_HEADING = "# suite, case, how many of its checks fail, and why. Fix a new failure instead of listing it.\n"


class Failure(NamedTuple):
    count: int
    reason: str


def read(path=LIST):
    """{suite: {case: Failure}}"""
    known = {}
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line and not line.startswith("#"):
            fields = line.split("\t")
            if len(fields) != 4 or not fields[3].strip():
                raise ValueError(f"{path}:{number}: expected a suite, a case, a count and a reason, between tabs")
            suite, case, count, reason = fields
            known.setdefault(suite, {})[case] = Failure(int(count), reason)
    return known


def write(known, path=LIST):
    lines = [
        f"{suite}\t{case}\t{failure.count}\t{_one_line(failure.reason)}\n"
        for suite, failures in sorted(known.items())
        for case, failure in sorted(failures.items())
    ]
    path.write_text(_HEADING + "".join(lines), "utf-8")


def in_excess(failures, allowed):
    """The cases that have more failing checks in `failures` than in `allowed`."""
    return {case: each for case, each in failures.items() if case not in allowed or each.count > allowed[case].count}


def updated(listed, failures):
    """Today's failures, with the reasons that were already written for them."""
    return {case: Failure(each.count, listed.get(case, each).reason) for case, each in failures.items()}


def _one_line(text):
    return "".join(character if character.isprintable() else " " for character in text)[:200].strip()
