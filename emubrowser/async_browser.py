"""The library for asyncio. Each call is that of a Browser or a Page, made on another thread."""

from __future__ import annotations

import asyncio
import inspect
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial, wraps
from operator import attrgetter, methodcaller
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from emubrowser.browser import Address, Browser
from emubrowser.driving.findings import FrameInfo
from emubrowser.errors import UsageError
from emubrowser.page import Page
from emubrowser.report import Report
from emubrowser.settings import Settings
from emubrowser.workers.job import close_unwanted
from hostobjects.network import Request, Response

P = ParamSpec("P")
T = TypeVar("T")
Blocking = TypeVar("Blocking", Browser, Page)
Verdict = Response | bool | None

_MOST_CALLS_AT_ONCE = 64


class _OnThreads(ABC, Generic[Blocking]):
    def __init__(self, blocking: Blocking, threads: int) -> None:
        self._blocking: Blocking = blocking
        self._threads = ThreadPoolExecutor(threads, "emubrowser async")
        self._loop: asyncio.AbstractEventLoop | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @abstractmethod
    async def close(self) -> None: ...

    def _start(self, call: Callable[[Blocking], T]) -> Future[T]:
        self._loop = asyncio.get_running_loop()
        try:
            return self._threads.submit(call, self._blocking)
        except RuntimeError:
            raise UsageError(f"the {'page' if isinstance(self._blocking, Page) else 'browser'} is closed") from None

    async def _call(self, call: Callable[[Blocking], T]) -> T:
        return await asyncio.wrap_future(self._start(call))


def _awaited(
    method: Callable[Concatenate[Any, P], T],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]:
    @wraps(method)
    async def call(self: _OnThreads[Any], /, *arguments: P.args, **keywords: P.kwargs) -> T:
        result: T = await self._call(methodcaller(method.__name__, *arguments, **keywords))
        return result

    return call


def _iterated(method: Callable[Concatenate[Any, P], Iterator[T]]) -> Callable[Concatenate[Any, P], AsyncIterator[T]]:
    @wraps(method)
    async def iterate(self: _OnThreads[Any], /, *arguments: P.args, **keywords: P.kwargs) -> AsyncIterator[T]:
        items = [await self._call(methodcaller(method.__name__, *arguments, **keywords))]
        try:
            while (item := await self._call(lambda _: next(items[0], None))) is not None:
                yield item
        finally:
            # Dropping a generator ends it, which may block.
            asyncio.get_running_loop().run_in_executor(None, items.clear)

    return iterate


class AsyncPage(_OnThreads[Page]):
    """Calls run in the order that they were made. What is an attribute of a Page is awaited: `await page.url`."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, threads=1)
        self._closing: Future[None] | None = None

    async def close(self) -> None:
        self._closing = self._closing or self._start(lambda page: page.close())
        self._threads.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(self._closing))

    @property
    def url(self) -> Awaitable[str]:
        return self._call(attrgetter("url"))

    @property
    def frames(self) -> Awaitable[list[FrameInfo]]:
        return self._call(attrgetter("frames"))

    @property
    def report(self) -> Awaitable[Report]:
        return self._call(attrgetter("report"))

    @property
    def untried(self) -> Awaitable[int]:
        return self._call(attrgetter("untried"))

    @property
    def has_handlers(self) -> Awaitable[bool]:
        return self._call(attrgetter("has_handlers"))

    snapshot = _awaited(Page.snapshot)
    click = _awaited(Page.click)
    dblclick = _awaited(Page.dblclick)
    hover = _awaited(Page.hover)
    fill = _awaited(Page.fill)
    type = _awaited(Page.type)
    press = _awaited(Page.press)
    select = select_option = _awaited(Page.select)
    check = _awaited(Page.check)
    uncheck = _awaited(Page.uncheck)
    submit = _awaited(Page.submit)
    scroll = _awaited(Page.scroll)
    evaluate = _awaited(Page.evaluate)
    wait_for = _awaited(Page.wait_for)
    wait = _awaited(Page.wait)
    goto = _awaited(Page.goto)
    back = _awaited(Page.back)
    forward = _awaited(Page.forward)
    reload = _awaited(Page.reload)
    perform = _awaited(Page.perform)
    forms = _awaited(Page.forms)
    search = _awaited(Page.search)
    has_next_page = _awaited(Page.has_next_page)
    next_page = _awaited(Page.next_page)
    paginate = _iterated(Page.paginate)
    discover_links = _awaited(Page.discover_links)


class AsyncBrowser(_OnThreads[Browser]):
    """A Browser for asyncio. Its pages are isolated by default, so that they do not compete with the event loop.

    `on_request` may be a coroutine function, which then runs on the loop.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        on_request: Callable[[Request], Verdict | Coroutine[Any, Any, Verdict]] | None = None,
        isolate: bool = True,
        **options: Any,
    ) -> None:
        hook = None if on_request is None else partial(self._verdict, on_request)
        super().__init__(Browser(settings, on_request=hook, isolate=isolate, **options), _MOST_CALLS_AT_ONCE)
        self.settings = self._blocking.settings

    render = _awaited(Browser.render)
    render_html = _awaited(Browser.render_html)
    render_many = _iterated(Browser.render_many)

    async def open(self, url: Address) -> AsyncPage:
        return await self._open(lambda browser: browser.open(url))

    async def open_html(self, markup: str | bytes, url: Address | None = None) -> AsyncPage:
        return await self._open(lambda browser: browser.open_html(markup, url))

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.shield(asyncio.to_thread(self._blocking.close))

    async def _open(self, call: Callable[[Browser], Page]) -> AsyncPage:
        opening = self._start(call)
        try:
            return AsyncPage(await asyncio.wrap_future(opening))
        except asyncio.CancelledError:
            opening.add_done_callback(close_unwanted)
            raise

    def _verdict(self, hook: Callable[[Request], Any], request: Request) -> Any:
        verdict = hook(request)
        if inspect.iscoroutine(verdict) and self._loop is not None:
            return asyncio.run_coroutine_threadsafe(verdict, self._loop).result()
        return verdict
