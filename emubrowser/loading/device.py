"""The browser and machine that pages see, from the settings."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from emubrowser.net.profiles import user_agent
from emubrowser.settings import Settings
from hostobjects.host import Device


def device_for(settings: Settings) -> Device:
    width, height = map(int, settings.viewport.split("x"))
    zone = settings.timezone or _system_time_zone()
    return Device(settings.profile, user_agent(settings), settings.locale, zone, width, height)


def _system_time_zone() -> str:
    source = os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime")
    name = source.rpartition("zoneinfo/")[2]
    return "UTC" if name.startswith("/") else name


@contextmanager
def local_time_zone(zone: str | None) -> Iterator[None]:
    """QuickJS asks the C library for local time, so the zone is the whole process's while a page runs."""
    usual = os.environ.get("TZ")
    if zone is None or zone == usual or not hasattr(time, "tzset"):  # Windows has none, and runs no scripts.
        yield
        return
    os.environ["TZ"] = zone
    time.tzset()
    try:
        yield
    finally:
        if usual is None:
            os.environ.pop("TZ", None)
        else:
            os.environ["TZ"] = usual
        time.tzset()
