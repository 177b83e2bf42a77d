"""What every machine is told about a run: the settings, and the small files that they name."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from emubrowser.errors import UsageError
from emubrowser.net.client import Client
from emubrowser.net.cookies import CookieJar
from emubrowser.settings import Settings


@dataclass(frozen=True)
class Terms:
    settings: Settings
    workers: int | None
    patience: float
    cookies: CookieJar
    authorities: bytes | None

    @classmethod
    def gather(cls, settings: Settings, workers: int | None, patience: float) -> Self:
        """Raises UsageError for what would fail on every machine."""
        if settings.warc is not None:
            raise UsageError("--warc writes one file on this machine, so it cannot be used with --scheduler")
        cookies = Client(replace(settings, replay=None)).cookies
        authorities = None if settings.ca_file is None else Path(settings.ca_file).read_bytes()
        replay = settings.replay and os.path.abspath(os.path.expanduser(settings.replay))
        settings = replace(settings, cookies=None, cookie_jar=None, replay=replay)
        return cls(settings, workers, patience, cookies, authorities)

    def settle_in(self, folder: str) -> Settings:
        """On a worker's machine: the settings, with a copy of the CA file in `folder`."""
        if self.authorities is None:
            return self.settings
        ca_file = Path(folder, "authorities.pem")
        ca_file.write_bytes(self.authorities)
        return replace(self.settings, ca_file=str(ca_file))
