"""Every option, defined once: the library takes these fields as keywords and the CLI derives its flags from them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from emubrowser.errors import UsageError


def option(default: Any, help: str, metavar: str | None = None, flag: str | None = None) -> Any:
    """A field with its help text. The flag is `--field-name`, or `--no-field-name` for a default of True."""
    return field(default=default, metadata={"help": help, "metavar": metavar, "flag": flag})


@dataclass(frozen=True, kw_only=True)
class Settings:
    js: bool = option(True, "do not run scripts: convert the HTML as it was served")
    frames: bool = option(True, "do not load frames and iframes")
    wait: float = option(0.0, "run at least this many seconds of page time", "SECONDS")
    wait_for: str | None = option(None, "run until this CSS selector matches", "SELECTOR")
    timeout: float = option(30.0, "give up after this many seconds of real time", "SECONDS")

    profile: Literal["chrome", "ie7"] = option("chrome", "the browser that pages see")
    user_agent: str | None = option(None, "the User-Agent to send, instead of the profile's", "TEXT")
    locale: str = option("en-US", "the language that pages see and that requests ask for", "TAG")
    timezone: str | None = option(None, "the IANA time zone that pages see, instead of the system's", "ZONE")
    viewport: str = option("1280x720", "the window size that pages see", "WIDTHxHEIGHT")

    cache: bool = option(True, "keep no scripts or bytecode on disk")
    cache_dir: str | None = option(None, "where to cache, instead of the user's cache folder", "DIR")

    max_bytes: int = option(64 << 20, "the largest response, once decompressed", "SIZE")
    max_memory: int = option(512 << 20, "the most memory that a page's scripts may hold", "SIZE")
    max_nodes: int = option(1_000_000, "the most DOM nodes that a page may create", "COUNT")
    max_requests: int = option(2_000, "the most requests that a page may make", "COUNT")

    def __post_init__(self) -> None:
        if not self.timeout > 0:
            raise UsageError(f"timeout must be more than 0 seconds, not {self.timeout}")
        if not self.wait >= 0:
            raise UsageError(f"wait must be 0 seconds or more, not {self.wait}")
