import pickle
from pathlib import Path

import pytest

from emubrowser.errors import UsageError
from emubrowser.settings import Settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("timeout", 0),
        ("timeout", 1e11),
        ("inject", "hooks/setup.js"),
        ("wait", float("nan")),
        ("wait", "3"),
        ("js", "no"),
        ("per_host", 0),
        ("max_nodes", 1.5),
        ("profile", "netscape"),
        ("locale", "en\r\nX: 1"),
        ("timezone", "Mars/Olympus"),
        ("viewport", "wide"),
        ("method", "GET /"),
        ("auth_origin", "example.com/login"),
        ("block", [1]),
    ],
)
def test_a_wrong_value_is_a_usage_error_that_names_the_option(name, value):
    with pytest.raises(UsageError, match=name):
        Settings(**{name: value})


def test_values_become_plain_data():
    settings = Settings(headers={"A": "1"}, block="ads", cache_dir=Path("/c"), max_bytes="1.5 MB")
    assert (settings.headers, settings.block, settings.cache_dir, settings.max_bytes) == (
        ("A: 1",),
        ("ads",),
        "/c",
        3 << 19,
    )
    assert pickle.loads(pickle.dumps(settings)) == settings


def test_secrets_stay_out_of_messages():
    assert "hunter2" not in repr(Settings(auth="me:hunter2", headers=["A: hunter2"], proxy="http://me:hunter2@p"))
    for options in (
        {"auth": "hunter2"},
        {"headers": ["hunter2"]},
        {"proxy": ["hunter2"]},
        {"cookies": {"a": "hunter2"}},
    ):
        with pytest.raises(UsageError) as caught:
            Settings(**options)
        assert "hunter2" not in str(caught.value)
