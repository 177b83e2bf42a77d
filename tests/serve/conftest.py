import threading
from pathlib import Path

import pytest

from tests.net.loopback import Site
from tests.serve.running import PATIENCE, RunningServer

FUNDS = Path(__file__).parents[2] / "examples" / "site" / "funds.html"


@pytest.fixture(autouse=True, scope="session")
def _own_settings(_own_environment, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("EMUBROWSER_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def running(_own_settings):
    with RunningServer("--max-body=1MB", "--max-nodes=5000", "--block=*/forbidden.js", "--retries=0") as server:
        yield server


@pytest.fixture
def funds(server):
    return server.add("/funds.html", FUNDS.read_bytes())


class HeldPage(Site):
    """It answers only once it is released, so that a request stays in hand for as long as a test needs."""

    def __init__(self):
        super().__init__()
        self._asked, self.released = threading.Semaphore(0), threading.Event()
        self.url = self.add("/", self._hold)

    def wait_until_asked(self):
        assert self._asked.acquire(timeout=PATIENCE)

    def _hold(self, request):
        self._asked.release()
        self.released.wait(PATIENCE)
        request.reply("<p>at last", content_type="text/html")


@pytest.fixture
def held():
    with HeldPage() as page:
        yield page
        page.released.set()
        page.shutdown()
