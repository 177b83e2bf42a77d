import os
import signal

import pytest
from hypothesis import settings

from corpus.server import CorpusServer

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")
# A shell's background job ignores Ctrl-C, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    """Tests touch neither the user's cache nor their proxy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def _running_server():
    with CorpusServer() as server:
        yield server


@pytest.fixture
def server(_running_server):
    """The corpus server, with nothing added and no request seen. See corpus/README.md."""
    _running_server.added.clear()
    _running_server.requests.clear()
    return _running_server
