"""The errors that callers see. Each message names the thing, the cause and, where there is one, the way out."""


class EmuBrowserError(Exception):
    """The root of every error that emubrowser raises on purpose."""


class UsageError(EmuBrowserError, ValueError):
    """A setting, URL or query is wrong."""


class LoadError(EmuBrowserError):
    """The page could not be loaded, so there is nothing to show."""


class EngineError(EmuBrowserError):
    """The JavaScript engine, or a worker process, cannot run on this machine."""


class ActionError(EmuBrowserError):
    """An action on a live page could not be done: nothing matched, the element cannot take it, or a script threw."""


class WorkerError(LoadError):
    """The page's worker process crashed, hung, outgrew its memory or was closed."""


class Overloaded(EmuBrowserError):
    """The queue of pages is full."""


def require_extra(module: str, extra: str, purpose: str) -> None:
    from importlib.util import find_spec

    if find_spec(module) is None:
        raise UsageError(f"{purpose} needs the {module} package; install it with: pip install 'emubrowser[{extra}]'")


def require_posix(purpose: str) -> None:
    """For what needs `fork` or file locks."""
    import os

    if not hasattr(os, "fork"):
        raise EngineError(f"{purpose} needs Linux or macOS; on Windows, use WSL")
