"""A worker that fails is replaced, and only the guilty page fails."""

import multiprocessing
import os
import re
import signal
import threading
import time

import pytest

from emubrowser import Settings, UsageError, WorkerError
from emubrowser.errors import Overloaded
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job


def innocent(number, **options):
    return Job(None, markup=f"<script>document.title = {number}</script>", **options)


def hold_the_gil(_):
    re.match("(a+)+$", "a" * 60 + "b")


def hang_after_rendering(visit):
    visit.render()
    with visit.turn():
        time.sleep(600)


def grow(_):
    hoard = b"x" * (300 << 20)
    time.sleep(600)
    return hoard


@pytest.mark.parametrize(
    ("crime", "message"),
    [
        (lambda _: os.kill(os.getpid(), signal.SIGKILL), "died"),
        (hold_the_gil, "hung"),
        (hang_after_rendering, "hung"),
        (grow, "outgrew 200 MB"),
    ],
)
def test_only_the_guilty_page_fails(crime, message):
    with Coordinator(Settings(worker_memory="200MB"), workers=1) as coordinator:
        assert coordinator.submit(innocent(0)).result().title == "0"
        guilty = coordinator.submit(Job(None, crime, markup="<script>0</script>", settings=Settings(timeout=0.2)))
        if crime is hold_the_gil:  # A worker has the patience of its most patient page.
            guilty.exception()
        others = [coordinator.submit(innocent(number)) for number in range(4)]
        with pytest.raises(WorkerError, match=message):
            guilty.result()
        assert [future.result().title for future in others] == ["0", "1", "2", "3"]


def test_what_may_not_be_repeated_runs_once(tmp_path):
    def die_after_writing(visit):
        with visit.turn(), open(tmp_path / "runs", "a", buffering=1) as file:
            file.write("ran\n")
            time.sleep(0.2)
            os._exit(1)

    with Coordinator(Settings(), workers=1) as coordinator:
        once = coordinator.submit(Job(None, die_after_writing, repeatable=False))
        not_begun = [coordinator.submit(innocent(number, repeatable=False)) for number in range(16)]
        assert isinstance(once.exception(), WorkerError)
        assert not_begun[-2].result().title == "14"
    assert (tmp_path / "runs").read_text() == "ran\n"


def test_the_queue_is_bounded_and_closing_fails_what_is_left():
    with Coordinator(Settings(), queue_limit=1) as coordinator:
        sleeper = coordinator.submit(Job(None, lambda _: time.sleep(600)))
        with pytest.raises(Overloaded):
            coordinator.submit(innocent(1))
    assert isinstance(sleeper.exception(), WorkerError)
    with pytest.raises(UsageError, match="closed"):
        coordinator.submit(innocent(1))


def test_what_cannot_cross_between_processes_is_named():
    lock = multiprocessing.Lock()
    with Coordinator(Settings()) as coordinator:
        with pytest.raises(UsageError, match="cannot be sent to a worker"):
            coordinator.submit(Job(None, lambda _: lock))
        with pytest.raises(UsageError, match="cannot be sent back"):
            coordinator.submit(Job(None, lambda _: threading.Lock())).result()
