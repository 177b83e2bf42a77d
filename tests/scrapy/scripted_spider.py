"""Makes the requests that standard input lists, and prints what its callbacks saw."""

import json
import sys

import scrapy
from scrapy.crawler import AsyncCrawlerProcess

from emubrowser.scrapy import RenderedResponse

PLAN = json.load(sys.stdin)
SEEN = {name: [] for name in PLAN["scripts"]}


class QueryBlindFingerprinter:
    def fingerprint(self, request):
        return request.url.partition("?")[0].encode()


class ScriptedSpider(scrapy.Spider):
    name = "scripted"

    async def start(self):
        for name in SEEN:
            for request in self.next_request(name):
                yield request

    def next_request(self, name):
        for arguments in PLAN["scripts"][name][len(SEEN[name]) :][:1]:
            yield scrapy.Request(**arguments, cb_kwargs={"name": name}, errback=self.failed)

    def parse(self, response, name):
        seen = {"url": response.url, "status": response.status, "flags": response.flags, "text": response.text}
        if isinstance(response, scrapy.http.HtmlResponse):
            seen["pre"] = response.css("pre::text").get()
        if isinstance(response, RenderedResponse):
            seen |= {"results": response.copy().results, "limit": response.snapshot.report.limit}
        SEEN[name].append(seen)
        return self.next_request(name)

    def failed(self, failure):
        name = failure.request.cb_kwargs["name"]
        SEEN[name].append({"error": str(failure.value)})
        return self.next_request(name)


process = AsyncCrawlerProcess(
    {
        "ADDONS": {"emubrowser.scrapy.Addon": 500},
        "LOG_LEVEL": "WARNING",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        **PLAN["settings"],
    }
)
crawler = process.create_crawler(ScriptedSpider)
process.crawl(crawler)
process.start()
json.dump(SEEN | {"stats": crawler.stats.get_stats()}, sys.stdout, default=str)
