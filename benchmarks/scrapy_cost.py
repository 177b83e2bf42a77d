"""CPU for each page of a Scrapy crawl, without and with rendering: `python -m benchmarks.scrapy_cost`.

A short run is subtracted from each long one, which leaves start-up out.
"""

import os
import subprocess
import sys
from collections.abc import AsyncIterator

import scrapy
from scrapy.crawler import AsyncCrawlerProcess

from benchmarks.scripted_pages import KILOBYTES, LONG, SHORT, scripted_page
from corpus.server import CorpusServer


class Spider(scrapy.Spider):
    name = "cost"
    urls: list[str]

    async def start(self) -> AsyncIterator[scrapy.Request]:
        for url in self.urls:
            yield scrapy.Request(url)

    def parse(self, response: scrapy.http.Response) -> dict[str, object]:
        return {"title": response.css("title::text").get()}


def crawl(url: str, count: int, renders: bool) -> None:
    """Prints the seconds of this process, and of its workers."""
    settings = {"LOG_LEVEL": "WARNING", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
    rendering = {"ADDONS": {"emubrowser.scrapy.Addon": 500}, "EMUBROWSER_RENDER_ALL": True}
    process = AsyncCrawlerProcess(settings | (rendering if renders else {}))
    crawler = process.create_crawler(Spider)
    process.crawl(crawler, urls=[f"{url}?{number}" for number in range(count)])
    process.start()
    assert crawler.stats.get_value("item_scraped_count") == count
    times = os.times()
    print(times.user + times.system, times.children_user + times.children_system)


def seconds_for(url: str, count: int, mode: str) -> list[float]:
    """In a new process, since a reactor runs once."""
    command = [sys.executable, "-m", __spec__.name, url, str(count), mode]
    return [float(word) for word in subprocess.check_output(command).split()]


if __name__ == "__main__" and sys.argv[1:]:
    crawl(sys.argv[1], int(sys.argv[2]), sys.argv[3] == "rendered")
elif __name__ == "__main__":
    with CorpusServer() as server:
        for kilobytes in KILOBYTES:
            url = server.add("/page", scripted_page(kilobytes))
            for mode in "plain", "rendered":
                runs = (seconds_for(url, count, mode) for count in (SHORT, LONG))
                own, workers = ((long - short) / (LONG - SHORT) * 1000 for short, long in zip(*runs, strict=True))
                print(f"{kilobytes:>4} KB {mode:<9} Scrapy's process {own:.2f} ms, workers {workers:.2f} ms")
