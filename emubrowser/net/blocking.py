"""Requests that are never sent: counters, advertising, the user's patterns, and what browsers forbid."""

from __future__ import annotations

import fnmatch
import re

from emubrowser.net.addresses import Target, target_of
from emubrowser.net.sites import share_domain
from emubrowser.settings import Settings
from hostobjects.network import Request

# Hosts, with their subdomains, that only count visitors or show advertising. Tag managers, consent dialogs and
# A/B testing tools can add content, so they do not belong here. A path narrows a host that serves other things too.
_TRACKERS = {
    "google-analytics.com": "/",
    "analytics.google.com": "/",
    "googletagmanager.com": "/gtag/",
    "googlesyndication.com": "/",
    "googleadservices.com": "/",
    "doubleclick.net": "/",
    "amazon-adsystem.com": "/",
    "adnxs.com": "/",
    "criteo.net": "/",
    "taboola.com": "/libtrc/",
    "widgets.outbrain.com": "/",
    "connect.facebook.net": "/en_US/fbevents.js",
    "static.ads-twitter.com": "/",
    "snap.licdn.com": "/",
    "analytics.tiktok.com": "/",
    "bat.bing.com": "/",
    "clarity.ms": "/",
    "static.hotjar.com": "/",
    "scorecardresearch.com": "/",
    "quantserve.com": "/",
    "static.chartbeat.com": "/",
    "static.cloudflareinsights.com": "/",
    "plausible.io": "/js/",
    "stats.wp.com": "/",
    "statcounter.com": "/counter/",
    "mc.yandex.ru": "/",
    "hm.baidu.com": "/",
    "cpro.baidustatic.com": "/",
    "cnzz.com": "/",
    "users.51.la": "/",
}

# https://fetch.spec.whatwg.org/#bad-port
_BAD_PORTS = frozenset(
    {0, 1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109}
    | {110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530}
    | {531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190}
    | {5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080}
)


class Blocklist:
    def __init__(self, settings: Settings) -> None:
        self._block_trackers = settings.block_trackers
        self._block = _compile(settings.block)
        self._allow = _compile(settings.allow)

    def reason_to_skip(self, request: Request, target: Target) -> str | None:
        """The top-level document is what the user came for, so it is never skipped."""
        if request.destination == "document" or (self._allow and self._allow.match(target.url)):
            return None
        if self._block and self._block.match(target.url):
            return "matches --block"
        if self._block_trackers and _is_tracker(target):
            page = target_of(request.top_url or "")
            if page is None or not share_domain(page.host, target.host):
                return "visitor counter or advertising"
        return None


def reason_to_forbid(request: Request, target: Target, profile: str) -> str | None:
    if target.port in _BAD_PORTS:
        return f"port {target.port} belongs to another protocol"
    # https://w3c.github.io/webappsec-mixed-content/#should-block-fetch
    insecure = not target.trustworthy and request.destination != "document"
    if insecure and profile == "chrome" and (request.origin or "").startswith("https:"):
        return "an HTTPS page may not load it over plain HTTP"
    return None


def _is_tracker(target: Target) -> bool:
    domain = target.host
    while domain and domain not in _TRACKERS:
        domain = domain.partition(".")[2]
    return bool(domain) and target.path_and_query.startswith(_TRACKERS[domain])


def _compile(patterns: tuple[str, ...]) -> re.Pattern[str] | None:
    """A pattern matches anywhere in a URL, where a word starts: "ads.example" is not found in "roads.example"."""
    alternatives = []
    for pattern in patterns:
        literal = re.sub(r"[?[]", r"[\g<0>]", pattern)
        for start in ("", "*[!a-z0-9]") if pattern[0].isalnum() else ("*",):
            alternatives.append(fnmatch.translate(f"{start}{literal}*"))
    return re.compile("|".join(alternatives), re.IGNORECASE) if patterns else None
