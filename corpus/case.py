"""A corpus folder: its settings, and the format of its expected result."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CORPUS = Path(__file__).parent
_SOURCE_PREFIX = "# Source: "


@dataclass(frozen=True)
class Case:
    """The fields after `name` are those of the folder's page.toml, which README.md describes."""

    name: str
    entry: str = "index.html"
    xpath: list[str] = field(default_factory=list)
    seconds: float = 0.5
    options: dict[str, Any] = field(default_factory=dict)
    files: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def load(cls, name: str) -> Case:
        settings = CORPUS / name / "page.toml"
        return cls(name, **(tomllib.loads(settings.read_text("utf-8")) if settings.exists() else {}))

    @property
    def path(self) -> str:
        return f"/{self.name}/{self.entry}"

    @property
    def render_options(self) -> dict[str, Any]:
        """The recorder gives Chromium the same locale, time zone and viewport."""
        return {"locale": "en-US", "timezone": "UTC", "viewport": "1280x720", **self.options}

    @property
    def expected_file(self) -> Path:
        return CORPUS / self.name / "expected.txt"

    def read_expected(self) -> tuple[str, str]:
        """Where the expected result comes from, and the result."""
        first_line, _, result = self.expected_file.read_text("utf-8").partition("\n")
        if not first_line.startswith(_SOURCE_PREFIX):
            raise ValueError(f"{self.expected_file} must start with {_SOURCE_PREFIX!r}")
        return first_line.removeprefix(_SOURCE_PREFIX), result

    def write_expected(self, source: str, result: str) -> None:
        self.expected_file.write_text(f"{_SOURCE_PREFIX}{source}\n{result}", "utf-8")

    def format_result(self, logged: list[str], matches: list[list[str]]) -> str:
        """`matches` has, for each XPath expression, the text of each node that it selects."""
        lines = list(logged)
        for expression, texts in zip(self.xpath, matches, strict=True):
            lines.append(f"# {expression}")
            lines += [re.sub("[ \t\n\f\r]+", " ", text).strip(" ") for text in texts]
        return "".join(f"{line}\n" for line in lines)


def case_names() -> list[str]:
    return sorted(page.parent.name for page in CORPUS.glob("*/index.*"))
