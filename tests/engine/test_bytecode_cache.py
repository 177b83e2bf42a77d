import pytest

import emubrowser
from emubrowser.engine.runtime import Runtime

LIBRARY = "function fail() { throw new Error('here') }\n" + "".join(f"var padding{n} = {n};\n" for n in range(1000))
CACHEABLE = {"Cache-Control": "max-age=600"}


@pytest.fixture
def compilations(monkeypatch):
    seen, evaluate = [], Runtime.evaluate

    def spy(self, context, source, *rest, **more):
        if source == LIBRARY:
            seen.append(source)
        return evaluate(self, context, source, *rest, **more)

    monkeypatch.setattr(Runtime, "evaluate", spy)
    return seen


def page_using(server, path):
    server.add(path, LIBRARY, "text/javascript", headers=CACHEABLE)
    return server.add(
        f"{path}.html", f"<script src='{path}'></script><script>document.title = padding7; fail()</script>"
    )


def test_a_script_is_downloaded_and_compiled_once_across_browsers(server, tmp_path, compilations):
    url = page_using(server, "/library.js")
    snapshots = [emubrowser.render(url, cache_dir=tmp_path) for _ in range(2)]
    assert [snapshot.title for snapshot in snapshots] == ["7", "7"]
    assert [record.outcome for record in snapshots[1].report.requests] == ["fetched", "cached"]
    assert len(compilations) == 1


def test_one_compilation_serves_two_urls_and_errors_name_each(server, tmp_path, compilations):
    for path in "/a.js", "/" + "b" * 200 + ".js":
        [error] = emubrowser.render(page_using(server, path), cache_dir=tmp_path).report.errors
        assert (error.url, error.line) == (server.url(path), 1)
    assert len(compilations) == 1


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda data: b"", lambda data: data[:-1] + b"\xff"])
def test_damaged_bytecode_is_compiled_again(server, tmp_path, compilations, damage):
    url = page_using(server, "/library.js")
    emubrowser.render(url, cache_dir=tmp_path)
    [stored] = tmp_path.rglob("bytecode/*")
    stored.write_bytes(damage(stored.read_bytes()))
    assert emubrowser.render(url, cache_dir=tmp_path).title == "7"
    assert len(compilations) == 2
