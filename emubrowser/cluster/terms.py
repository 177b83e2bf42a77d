"""What every machine is told about a run: the settings, and the small files that they name."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from emubrowser.errors import UsageError
from emubrowser.net.cookie_files import load_cookies
from emubrowser.net.cookies import CookieJar
from emubrowser.net.dialing import tls_context
from emubrowser.settings import Settings


@dataclass(frozen=True)
class Terms:
    settings: Settings
    workers: int | None
    patience: float
    cookies: CookieJar | None
    authorities: bytes | None

    @classmethod
    def gather(cls, settings: Settings, workers: int | None, patience: float) -> Self:
        for flag, path in ("--warc", settings.warc), ("--cookie-jar", settings.cookie_jar):
            if path is not None:
                raise UsageError(f"{flag} writes one file on this machine, so it cannot be used with --scheduler")
        if settings.replay is not None:
            settings = replace(settings, replay=os.path.abspath(os.path.expanduser(settings.replay)))
        authorities = None
        if settings.ca_file is not None:
            tls_context(settings.ca_file)  # For its complaint, which names the user's own file.
            authorities = Path(settings.ca_file).expanduser().read_bytes()
        cookies = None if settings.cookies is None else CookieJar(load_cookies(settings.cookies))
        return cls(replace(settings, cookies=None), workers, patience, cookies, authorities)

    def settle_in(self, folder: str) -> Settings:
        """On a worker's machine: the settings, with a copy of the CA file in `folder`."""
        if self.authorities is None:
            return self.settings
        ca_file = Path(folder, "authorities.pem")
        ca_file.write_bytes(self.authorities)
        return replace(self.settings, ca_file=str(ca_file))
