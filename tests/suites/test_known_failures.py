import pytest

from tests.suites import known_failures
from tests.suites.known_failures import Failure


def test_a_new_case_or_a_higher_count_is_in_excess():
    listed = {"same": Failure(2, "a"), "worse": Failure(1, "b"), "fixed": Failure(1, "c")}
    failures = {"same": Failure(2, "x"), "worse": Failure(2, "y"), "new": Failure(1, "z")}
    assert list(known_failures.in_excess(failures, listed)) == ["worse", "new"]
    assert list(known_failures.in_excess(listed, failures)) == ["fixed"]


def test_an_update_keeps_written_reasons_and_survives_odd_messages(tmp_path):
    failures = known_failures.updated(
        {"old": Failure(3, "no layout")}, {"old": Failure(2, "x"), "new": Failure(1, "a\tb\n\ud800c")}
    )
    known_failures.write({"wpt": failures}, tmp_path / "list")
    assert known_failures.read(tmp_path / "list") == {"wpt": {"old": (2, "no layout"), "new": (1, "a b  c")}}


def test_an_entry_needs_a_reason(tmp_path):
    (tmp_path / "list").write_text("wpt\ta.html\t1\t\n")
    with pytest.raises(ValueError, match="list:1"):
        known_failures.read(tmp_path / "list")
