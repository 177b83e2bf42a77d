import ssl
import time

import pytest
import trustme

from emubrowser.net.client import Client
from emubrowser.settings import Settings
from hostobjects.network import Request
from tests.net.loopback import PretendInternet, Site


class Tab:
    """A session, with short ways to ask as the user or as a page."""

    def __init__(self, client, seconds=10, cookies=None):
        self.client, self.records = client, []
        self.session = client.session(self.records.append, time.monotonic() + seconds, cookies)

    def another(self, **options):
        return Tab(self.client, **options)

    def visit(self, url):
        return self.session.fetch(Request(url, "document", mode="navigate"))

    def request(self, url, destination="script", origin=None, **fields):
        origin = origin or "/".join(url.split("/")[:3])
        return Request(url, destination, origin=origin, **{"top_url": origin + "/"} | fields)

    def load(self, *args, **fields):
        return self.session.fetch(self.request(*args, **fields))

    def xhr(self, url, origin=None, **fields):
        return self.load(url, "data", origin, **{"mode": "cors", "credentials": "same-origin"} | fields)


@pytest.fixture
def new_site():
    sites = []
    yield lambda tls=None: sites.append(Site(tls)) or sites[-1]
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def other(new_site):
    return new_site()


@pytest.fixture
def internet():
    return PretendInternet()


@pytest.fixture
def new_tab(tmp_path, internet):
    """Each has a client of its own. They share a cache folder."""
    clients = []

    def make(seconds=10, on_request=None, throttle_file=None, **options):
        settings = Settings(**{"cache_dir": tmp_path / "cache", "retries": 0} | options)
        clients.append(Client(settings, on_request=on_request, throttle_file=throttle_file, dialer=internet))
        return Tab(clients[-1], seconds)

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(scope="session")
def _authority():
    return trustme.CA()


@pytest.fixture
def server_tls(_authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    _authority.issue_cert("127.0.0.1", "::1", "shop.example").configure_cert(context)
    return context


@pytest.fixture
def ca_file(_authority, tmp_path):
    _authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return tmp_path / "ca.pem"
