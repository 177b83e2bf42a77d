"""Rendering for Scrapy spiders: `ADDONS = {"emubrowser.scrapy.Addon": 500}`."""

from emubrowser.errors import require_extra

require_extra("scrapy", "scrapy", "emubrowser.scrapy")

from emubrowser.scrapy.addon import Addon, RequestFingerprinter  # noqa: E402
from emubrowser.scrapy.middleware import RenderMiddleware  # noqa: E402
from emubrowser.scrapy.response import RenderedResponse  # noqa: E402

__all__ = ["Addon", "RenderMiddleware", "RenderedResponse", "RequestFingerprinter"]
