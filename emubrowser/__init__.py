"""A headless browser emulator: it runs a page's scripts and gives the resulting DOM."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from emubrowser.browser import Browser, render, render_html
    from emubrowser.errors import EmuBrowserError, EngineError, LoadError, UsageError
    from emubrowser.output.links import Link
    from emubrowser.page import Page
    from emubrowser.report import Report
    from emubrowser.settings import Settings
    from emubrowser.snapshot import Snapshot
    from hostobjects.network import Request, Response

__all__ = [
    "Browser",
    "EmuBrowserError",
    "EngineError",
    "Link",
    "LoadError",
    "Page",
    "Report",
    "Request",
    "Response",
    "Settings",
    "Snapshot",
    "UsageError",
    "render",
    "render_html",
]

# Each name is imported on first use, so that `import emubrowser` and `--help` stay instant.
_HOMES = {
    "emubrowser.browser": ("Browser", "render", "render_html"),
    "emubrowser.errors": ("EmuBrowserError", "EngineError", "LoadError", "UsageError"),
    "emubrowser.output.links": ("Link",),
    "emubrowser.page": ("Page",),
    "emubrowser.report": ("Report",),
    "emubrowser.settings": ("Settings",),
    "emubrowser.snapshot": ("Snapshot",),
    "hostobjects.network": ("Request", "Response"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(__import__(module, fromlist=[name]), name)
    raise AttributeError(f"module 'emubrowser' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
