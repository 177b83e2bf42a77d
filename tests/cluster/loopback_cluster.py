"""A real `dask scheduler` and `dask worker` processes. Each is given its host, or Dask would probe for one."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.waiting import wait_until

_LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class LoopbackCluster:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.processes = {}

    def __enter__(self):
        file = self.folder / "scheduler.json"
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return self

    def __exit__(self, *_):
        for name in list(self.processes):
            self.kill(name)

    def add_workers(self, *names):
        """A worker's name is in the environment of its pages, as MACHINE."""
        for name in names:
            self._start(name, "worker", self.address, "--no-nanny", "--nthreads", "1")
        wait_until(lambda: all("Registered to" in (self.folder / f"{name}.log").read_text() for name in names))

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def _start(self, name, *arguments):
        environment = os.environ | {"MACHINE": name, "TMPDIR": str(self.folder)}
        with open(self.folder / f"{name}.log", "w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK_ONLY]
            self.processes[name] = subprocess.Popen(command, stderr=log, env=environment, cwd=self.folder)
