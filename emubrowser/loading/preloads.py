"""Download a page's later scripts while the parser waits for the first."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from emubrowser.loading.requests import Outcome
from hostobjects import urls
from hostobjects.network import Request
from hostobjects.scripting.script_element import script_type

if TYPE_CHECKING:
    from emubrowser.loading.agent import PageAgent
    from hostobjects.window.window import Window


def classic_request(url: str, attrs: dict[str, str]) -> Request:
    if "crossorigin" not in attrs:
        return Request(url, "script")
    includes = attrs["crossorigin"].lower() == "use-credentials"
    return Request(url, "script", mode="cors", credentials="include" if includes else "same-origin")


class _Preload:
    outcome: Outcome | None = None
    wanted_by: Callable[[Outcome], object] | None = None

    def arrive(self, outcome: Outcome) -> None:
        self.outcome = outcome
        if self.wanted_by is not None:
            self.wanted_by(outcome)


class Preloads:
    def __init__(self, agent: PageAgent, window: Window) -> None:
        self._agent, self._window = agent, window
        self.unscanned = ""
        """The document's source, until a script has to come from the network."""
        self._requested: set[str] = set()
        self._started: dict[tuple[str, str, str], _Preload] = {}

    def fetch(self, request: Request, done: Callable[[Outcome], object]) -> None:
        self._requested.add(request.url)
        preload = self._started.pop((request.url, request.mode, request.credentials), None)
        if preload is None:
            if self._agent.fetch(self._window, request, done).outcome is None and self.unscanned:
                self._scan()
        elif (outcome := preload.outcome) is None:
            preload.wanted_by = done
        else:
            self._agent.queue_task(self._window, lambda: done(outcome))

    def _scan(self) -> None:
        from turbohtml import TokenType, tokenize

        source, self.unscanned = self.unscanned, ""
        document, templates = self._window.document, 0
        base = document.base_url if document.base_elements else None
        for token in tokenize(source):
            tag, opens = token.tag, token.type is TokenType.START_TAG
            if tag == "template":
                templates = templates + 1 if opens else max(templates - 1, 0)
            elif opens and not templates and tag in ("base", "script"):
                attrs = dict(token.attrs or ())
                if tag == "base":
                    base = base or (document.resolve_url(attrs["href"]) if "href" in attrs else None)
                elif attrs.get("src") and script_type(attrs) == "classic" and "nomodule" not in attrs:
                    self._start(urls.resolve(attrs["src"], base or document.base_url, document.encoding), attrs)

    def _start(self, url: str | None, attrs: dict[str, str]) -> None:
        if url is not None and url not in self._requested:
            self._requested.add(url)
            request = classic_request(url, attrs)
            preload = self._started[url, request.mode, request.credentials] = _Preload()
            self._agent.fetch(self._window, request, preload.arrive)
