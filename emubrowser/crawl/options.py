"""What a crawl may be told, defined once: Crawler takes these fields as keywords, and the CLI derives its flags."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, get_args, get_origin, get_type_hints

from emubrowser.driving.steps import STEP_KINDS, Step, steps_from
from emubrowser.errors import UsageError
from emubrowser.settings import check_types, option


@dataclass(frozen=True, kw_only=True)
class CrawlOptions:
    scope: Literal["server", "subtree", "prefix", "web"] = option(
        "server", "stay on each root's server, in its folder, under its URL, or go anywhere"
    )
    prefixes: tuple[str, ...] = option((), "stay under this URL instead", "URL", "--prefix")
    include: tuple[str, ...] = option((), "follow only URLs that match", "REGEX")
    exclude: tuple[str, ...] = option((), "follow no URL that matches", "REGEX")
    links: Literal["hyperlinks", "images", "all"] = option(
        "hyperlinks", "also download images, or all the files that pages name"
    )
    max_depth: int = option(5, "the most links between a root and a page", "COUNT")
    max_pages: int | None = option(None, "stop after this many records", "COUNT", least=1)
    max_calendar: int = option(120, "the most pages that differ only in a date and lead to each other", "COUNT")
    order: Literal["breadth", "depth"] = option("breadth", "breadth-first or depth-first")
    synchronous: bool = option(False, "one page at a time, in exactly that order")
    revisit: bool = option(False, "visit a page again whenever a link leads to it")
    discover: bool = option(True, "do not look for the links that only scripts know")

    name: str | None = option(None, "the robot's name, for its User-Agent and for robots.txt", "NAME")
    robots: Literal["all", "pages", "ignore"] = option(
        "all", "whether robots.txt also covers a page's scripts and data, or nothing"
    )
    nofollow: bool = option(True, "follow links that are marked nofollow too", flag="--ignore-nofollow")
    sitemaps: bool = option(True, "read no sitemaps")

    terms: tuple[str, ...] = option((), "submit this to the site's search form", "TEXT", "--term")
    search_url: str | None = option(None, "the page that has the search form, instead of the first found", "URL")
    search_form: str | None = option(None, "the form to submit, even if it posts", "TARGET")
    search_field: str | None = option(None, "the box that takes the terms", "TARGET")
    next: str | None = option(None, "the control that turns pages, instead of the one that looks like it", "TARGET")
    max_turns: int = option(100, "how often to turn one page or one search's results", "COUNT")

    login_url: str | None = option(None, "where the login steps begin, instead of the first root", "URL")
    follow_dangerous: bool = option(False, "with a login, follow links that look like logging out, deleting or buying")
    login: tuple[Step, ...] = field(default=())
    steps: tuple[Step, ...] = field(default=())

    def __post_init__(self) -> None:
        check_types(self)
        for name in "login", "steps":
            object.__setattr__(self, name, steps_from(getattr(self, name)))
        for name, kind in get_type_hints(CrawlOptions).items():
            if get_origin(kind) is Literal and (value := getattr(self, name)) not in get_args(kind):
                raise UsageError(f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}")
        for pattern in *self.include, *self.exclude:
            try:
                re.compile(pattern)
            except re.error as error:
                raise UsageError(f"{pattern!r} is not a regular expression: {error}") from None
        if self.name is not None and not (re.match(r"\w", self.name) and self.name.isprintable()):
            raise UsageError("name must be one line of text that starts with a word, such as FundBot/1.0")
        if not all(map(str.strip, self.terms)):
            raise UsageError("a search term cannot be empty")
        if not self.terms and (self.search_url or self.search_form or self.search_field):
            raise UsageError("a search form needs terms; give them with --term or --terms")
        if self.login_url is not None and not self.login:
            raise UsageError("a login URL needs steps, such as --login-fill and --login-click")

    @property
    def targets(self) -> list[str]:
        """Every selector and XPath."""
        steps = [step for step in self.login + self.steps if STEP_KINDS[step.action].metavar.startswith("TARGET")]
        return [*filter(None, (self.next, self.search_form, self.search_field)), *(step.arguments[0] for step in steps)]

    def priority_at(self, depth: int) -> int:
        return depth if self.order == "breadth" else -depth
