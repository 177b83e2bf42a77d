"""Fetch a realm's module graphs. https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from emubrowser.loading.import_map import ImportMap
from emubrowser.loading.requests import Outcome
from emubrowser.loading.script_checks import is_intact
from hostobjects import urls
from hostobjects.encoding.charsets import decode_utf8
from hostobjects.idl import Thrown
from hostobjects.mime import MimeType, mime_of
from hostobjects.network import Credentials, NetworkError, Request

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm
    from emubrowser.loading.agent import PageAgent

_LINK_ERROR = re.compile(
    r"SyntaxError: (?P<message>[^']*export '(?P<name>[^']*)' in module '(?P<exporter>[^']*)'(?: is ambiguous)?)"
)


@dataclass(eq=False)
class Module:
    name: str
    base_url: str
    is_fetched: bool = False
    is_javascript: bool = True
    failed: bool = False
    error: Thrown | None = None
    """What running it throws, since it or a specifier in it could not be parsed."""
    imports: dict[str, str] = field(default_factory=dict)
    waiting: list[Callable[[], None]] = field(default_factory=list)


Ready = Callable[[Callable[[], object] | None], object]
"""Receives a function that evaluates the graph and gives a promise, or None if a part could not be fetched."""


def _source_of(body: bytes, mime: MimeType) -> str:
    """Departure: bytecode drops import attributes, so a JSON or CSS module is known by its type alone."""
    text = decode_utf8(body)
    if mime.is_javascript:
        return text
    if mime.is_json:
        return f"export default JSON.parse({json.dumps(text)})"
    return f"const sheet = new CSSStyleSheet(); sheet.replaceSync({json.dumps(text)}); export default sheet"


class ModuleMap:
    def __init__(self, agent: PageAgent, realm: Realm) -> None:
        self._agent, self._realm, self._linker = agent, realm, realm.engine.modules
        self.import_map = ImportMap()
        self._modules: dict[str, Module] = {}

    def load(self, url: str, ready: Ready, credentials: Credentials = "same-origin", integrity: str = "") -> None:
        """For a script element or a worker, which must name JavaScript."""
        root = self._fetch(url, credentials, integrity)
        self._load_graph(root, lambda evaluate: ready(evaluate if root.is_javascript else None), credentials)

    def load_inline(self, text: str, line: int, ready: Ready) -> None:
        scope = self._realm.scope
        name = f"{urls.without_fragment(scope.url)}#module-{len(self._modules)}"
        module = self._modules[name] = Module(name, scope.base_url, is_fetched=True)
        source = "\n" * (line - 1) + text  # So that errors name the lines of the document.
        self._compile(module, source, lambda: source)
        self._load_graph(module, ready, "same-origin")

    def import_dynamically(self, referrer: str, specifier: str, token: object) -> None:
        finish = partial(self._linker.finish_import, self._realm, token)

        def ready(evaluate: Callable[[], object] | None) -> None:
            try:
                finish(evaluate() if evaluate else TypeError(f"Failed to fetch dynamically imported module: {url}"))
            except Thrown as thrown:
                finish(thrown)

        try:
            url = self.import_map.resolve(specifier, self._base_url(referrer))
        except TypeError as error:
            finish(error)
        else:
            self._load_graph(self._fetch(url, "same-origin"), ready, "same-origin")

    def linked_name(self, referrer: str, specifier: str) -> str:
        return self._modules[referrer].imports[specifier]

    def _base_url(self, referrer: str) -> str:
        """The referrer is a script's file name: a module, a classic script's URL, or the document's."""
        scope = self._realm.scope
        if referrer in self._modules:
            return self._modules[referrer].base_url
        is_external = referrer != scope.url and referrer.startswith(("http:", "https:", "file:"))
        return referrer if is_external else scope.base_url

    def _fetch(self, url: str, credentials: Credentials, integrity: str = "") -> Module:
        if url not in self._modules:
            self._modules[url] = module = Module(url, url)
            request = Request(url, "script", mode="cors", credentials=credentials)
            self._agent.fetch(self._realm.scope, request, partial(self._fetched, module, integrity))
        return self._modules[url]

    def _fetched(self, module: Module, integrity: str, response: Outcome) -> None:
        mime = None if isinstance(response, NetworkError) or not response.ok else mime_of(response)
        if isinstance(response, NetworkError) or not mime or not is_intact(self._agent, response, integrity):
            module.failed = True
        elif mime.is_javascript or mime.is_json or mime.essence == "text/css":
            module.base_url, module.is_javascript = response.url, mime.is_javascript
            self._compile(module, response.body, partial(_source_of, response.body, mime))
        else:
            module.failed = True
            self._agent.note_error(f"A module cannot have the type {mime.essence}", module.name, 0, 0)
        module.is_fetched = True
        for steps in module.waiting:
            steps()

    def _compile(self, module: Module, content: object, source: Callable[[], str]) -> None:
        self._agent.sources[module.name] = source
        try:
            compiled = self._linker.compile(self._realm, content, module.name, source)
            module.imports = {each: self.import_map.resolve(each, module.base_url) for each in compiled.imports}
        except Thrown as thrown:
            module.error = thrown
        except TypeError as error:
            module.error = Thrown(self._realm.intrinsic("TypeError").construct(str(error)))
        else:

            def resolve(specifier: object = None) -> str:
                return self.import_map.resolve(self._realm.convert(specifier, str), module.base_url)

            self._linker.define(self._realm, module.name, compiled, {"url": module.base_url, "resolve": resolve})

    def _load_graph(self, root: Module, ready: Ready, credentials: Credentials) -> None:
        seen, unvisited, outstanding = {root}, [root], 0

        def visit(arrived: Module | None = None) -> None:
            nonlocal outstanding
            if arrived is not None:
                outstanding -= 1
                unvisited.append(arrived)
            while unvisited:
                module = unvisited.pop()
                if not module.is_fetched:
                    outstanding += 1
                    module.waiting.append(partial(visit, module))
                    continue
                imported = [self._fetch(url, credentials) for url in module.imports.values()]
                unvisited.extend(each for each in dict.fromkeys(imported) if each not in seen)
                seen.update(imported)
            if not outstanding:
                evaluate = None if any(each.failed for each in seen) else partial(self._evaluate, root)
                self._agent.queue_task(self._realm.scope, partial(ready, evaluate))

        visit()

    def _evaluate(self, root: Module) -> object:
        """https://html.spec.whatwg.org/multipage/webappapis.html#finding-the-first-parse-error"""
        seen, pending = set(), [root]
        while pending:
            if (module := pending.pop()) not in seen:
                seen.add(module)
                if module.error is not None:
                    raise module.error
                pending += (self._modules[url] for url in reversed(module.imports.values()))
        evaluation = self._linker.evaluate(self._realm, root.name)
        self._realm.observe(evaluation, partial(self._explain_link_error, root))
        return evaluation

    def _explain_link_error(self, root: Module, error: Any) -> None:
        """QuickJS cuts the exporter's URL short and does not name the importer, so look for the likely one."""
        if (found := _LINK_ERROR.fullmatch(self._realm.describe_error(error)[0])) is None:
            return
        for module in self._in_link_order(root):
            imports_it = any(url.startswith(found["exporter"]) for url in module.imports.values())
            if imports_it and (found["name"] == "default" or found["name"] in self._agent.sources[module.name]()):
                error.set("message", f"{found['message']}, probably imported by {module.name}")
                return

    def _in_link_order(self, root: Module) -> Iterator[Module]:
        """Each module after those that it imports."""
        seen, path = {root}, [(root, iter(root.imports.values()))]
        while path:
            if (url := next(path[-1][1], None)) is None:
                yield path.pop()[0]
            elif (module := self._modules[url]) not in seen:
                seen.add(module)
                path.append((module, iter(module.imports.values())))
