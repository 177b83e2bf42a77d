"""What the add-on changes in a crawler."""

from __future__ import annotations

import hashlib
import json
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.misc import build_from_crawler, load_object
from scrapy.utils.request import RequestFingerprinterProtocol

from emubrowser.crawl.links import page_url
from emubrowser.scrapy.middleware import RenderMiddleware
from emubrowser.scrapy.options import Options

_MIDDLEWARE_ORDER = 585
"""A response has had its cookies stored, its redirects followed and its body decompressed, and is not yet retried."""


class Addon:
    def update_settings(self, settings: BaseSettings) -> None:
        settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", RenderMiddleware, _MIDDLEWARE_ORDER)
        # A project's own fingerprinter is wrapped, so the setting is replaced at whatever priority it has.
        name = "REQUEST_FINGERPRINTER_CLASS"
        if load_object(settings[name]) is not RequestFingerprinter:
            settings.set("EMUBROWSER_BASE_FINGERPRINTER", settings[name], "addon")
            settings.set(name, RequestFingerprinter, settings.getpriority(name) or "addon")


class RequestFingerprinter:
    """Requests for one URL are not duplicates if they are rendered differently, or at different client-side routes."""

    def __init__(self, base: RequestFingerprinterProtocol, options: Options) -> None:
        self._base, self._options = base, options

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        base = crawler.settings.get("EMUBROWSER_BASE_FINGERPRINTER", "scrapy.utils.request.RequestFingerprinter")
        return cls(build_from_crawler(load_object(base), crawler), Options(crawler.settings))

    def fingerprint(self, request: Request) -> bytes:
        plain = self._base.fingerprint(request)
        if (asked := self._options.asked_by(request)) is None:
            return plain
        route = page_url(request.url).partition("#")[2]
        described = json.dumps([asked, route], sort_keys=True, default=_described)
        return hashlib.sha1(plain + described.encode()).digest()


def _described(value: object) -> object:
    return getattr(value, "__dict__", None) or str(value)
