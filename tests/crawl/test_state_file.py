import subprocess
import sys
from contextlib import closing

import pytest

from emubrowser.crawl.state_file import StateFile
from emubrowser.errors import UsageError


def test_a_second_crawl_that_is_refused_leaves_the_first_its_lock(tmp_path):
    path = str(tmp_path / "crawl.db")
    with closing(StateFile(path)):
        with pytest.raises(UsageError, match="another crawl"):
            StateFile(path)
        peek = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('SELECT * FROM notes')"
        assert "locked" in subprocess.run([sys.executable, "-c", peek, path], capture_output=True, text=True).stderr


def test_an_empty_file_that_was_there_becomes_private(tmp_path):
    (path := tmp_path / "crawl.db").touch(0o644)
    with closing(StateFile(str(path))):
        assert {each.stat().st_mode & 0o777 for each in tmp_path.iterdir()} == {0o600}
