"""Seeded noise: every request is understood or refused, and nothing else."""

import asyncio
import json
import random
import re

import pytest
from lxml import etree

from emubrowser.serve.http_schema import CLIENT_OPTIONS
from emubrowser.serve.lines import read_lines
from emubrowser.serve.refusals import Refusal
from emubrowser.serve.seaflower import Seaflower, parse_order
from emubrowser.serve.seastar import Parse, Seastar, parse_request

REQUESTS = [
    b"GET http://a.example/b?c=d\nWAIT-TIME: 3\nCONTINUE\n\n",
    "get a.example\r\nexec f('新闻')\r\nnodata\r\n\r\n".encode(),
    b"PARSE 3\n\n<p>",
    b"FETCH https://a.example:8443/\r\n\r\n",
    b"GET /fetch?type=html&url=http://a.example/?b=c HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET /fetch?url=http%3A%2F%2Fa.example%2F&type=xml HTTP/1.0\n\n",
]
NOISE = [b"\n", b"\r", b" ", b"\0", b"\xff", b"\xed\xa0\x80", b"-", b":", b"[", b"@", b"%", b"%00", b"%ff", b"&", b"/"]
NOISE += [b"9" * 5000, b"file:", b"url=", *(each.encode() for each in ("²", "٣", "\u2028", "\x85", "\ufeff", "ſ"))]
MARKUP = ["<p>", "<table>", "<svg>", "<math>", "<template>", "<o:p ", "<a ", "@b=1 ", "xmlns=", '"', ">", "<!--", "--"]
MARKUP += [
    "<?",
    "<?x ",
    "<?xml",
    "?>",
    "<![CDATA[",
    "]]>",
    "&#1;",
    "&",
    "\0",
    "\x01",
    "\ufffe",
    "好",
    " ",
    "<!DOCTYPE ",
]
VALUES = [None, True, 0, -1, 1.5, 1e308, 10**400, "", "a", "a:b", "\0", "\ud800", "好\n", [], [""], ["a: \ud800"], {}]


def mutated(chance):
    data = bytearray(chance.choice(REQUESTS))
    for _ in range(chance.randrange(4)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([b"", chance.choice(NOISE), chance.randbytes(1), chance.choice(REQUESTS)[:9]])
        data[at : at + chance.choice((0, 0, 1, 5))] = piece
    return bytes(data)


async def lines_of(data):
    reader = asyncio.StreamReader()
    reader.feed_data(data)
    reader.feed_eof()
    return await read_lines(reader) or []


@pytest.mark.parametrize(("parse", "conversation"), [(parse_order, Seaflower(None, 0)), (parse_request, Seastar(None))])
def test_parsers_understand_or_refuse(parse, conversation):
    async def fuzz():
        chance, understood = random.Random(4050), 0
        for _ in range(10_000):
            try:
                request = parse(await lines_of(mutated(chance)))
            except Refusal as refusal:
                head = conversation.refuse(refusal, []).head.decode()
                assert re.fullmatch(r"\S+ 4\d\d .+\n(Content-Length: 0\n)?\n", head) and len(head.splitlines()) <= 3
            else:
                understood += 1
                assert isinstance(request, Parse) or request.url is None or re.match("https?://", request.url)
        return understood

    assert 1000 < asyncio.run(fuzz()) < 9000


def test_any_markup_becomes_well_formed_xml(running):
    chance = random.Random(6373)
    for _ in range(300):
        markup = "".join(chance.choices(MARKUP, k=12)).encode() + chance.randbytes(2)
        assert etree.fromstring(running.parse(markup).body).tag == "html", markup


def test_no_json_value_breaks_the_http_api(running):
    chance = random.Random(8050)
    names = [*sorted(CLIENT_OPTIONS), "html", "format", "xpath", "css", "steps"]
    for _ in range(300):
        name, value = chance.choice(names), chance.choice(VALUES)
        request = {"steps": [{chance.choice(["exec", "pause", "back"]): value}]} if name == "steps" else {name: value}
        reply = running.render(**{"html": "<p>"} | request)
        assert reply.status == 200 or (reply.status in (400, 422, 502) and json.loads(reply.body)["error"]), request
