import pytest

from tests.net.loopback import PretendInternet, Site


@pytest.fixture
def site():
    with Site() as site:
        yield site
        site.shutdown()


@pytest.fixture
def internet(monkeypatch):
    """Every Browser of this process gets made-up addresses, and connects to loopback whatever they are."""
    pretend = PretendInternet()
    monkeypatch.setattr("emubrowser.net.client.Dialer", lambda: pretend)
    return pretend
