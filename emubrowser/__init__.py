"""A headless browser emulator: it runs a page's scripts and gives the resulting DOM."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from emubrowser.async_browser import AsyncBrowser, AsyncPage
    from emubrowser.browser import Browser, render, render_html
    from emubrowser.crawl.crawler import Crawler
    from emubrowser.crawl.journal import CrawlEvent
    from emubrowser.crawl.links import CrawlLink
    from emubrowser.crawl.pages import CrawlPage
    from emubrowser.errors import ActionError, EmuBrowserError, EngineError, LoadError, UsageError, WorkerError
    from emubrowser.output.links import Link
    from emubrowser.page import Page
    from emubrowser.report import Report
    from emubrowser.settings import Settings
    from emubrowser.snapshot import Snapshot
    from emubrowser.workers.many import Result
    from hostobjects.network import Request, Response

__all__ = [
    "ActionError",
    "AsyncBrowser",
    "AsyncPage",
    "Browser",
    "CrawlEvent",
    "CrawlLink",
    "CrawlPage",
    "Crawler",
    "EmuBrowserError",
    "EngineError",
    "Link",
    "LoadError",
    "Page",
    "Report",
    "Request",
    "Response",
    "Result",
    "Settings",
    "Snapshot",
    "UsageError",
    "WorkerError",
    "render",
    "render_html",
]

# Each name is imported on first use, so that `import emubrowser` and `--help` stay instant.
_HOMES = {
    "emubrowser.async_browser": ("AsyncBrowser", "AsyncPage"),
    "emubrowser.browser": ("Browser", "render", "render_html"),
    "emubrowser.crawl.crawler": ("Crawler",),
    "emubrowser.crawl.journal": ("CrawlEvent",),
    "emubrowser.crawl.links": ("CrawlLink",),
    "emubrowser.crawl.pages": ("CrawlPage",),
    "emubrowser.errors": ("ActionError", "EmuBrowserError", "EngineError", "LoadError", "UsageError", "WorkerError"),
    "emubrowser.output.links": ("Link",),
    "emubrowser.page": ("Page",),
    "emubrowser.report": ("Report",),
    "emubrowser.settings": ("Settings",),
    "emubrowser.snapshot": ("Snapshot",),
    "emubrowser.workers.many": ("Result",),
    "hostobjects.network": ("Request", "Response"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(__import__(module, fromlist=[name]), name)
    raise AttributeError(f"module 'emubrowser' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
