"""The HTTP API gives what the command would."""

import json
from dataclasses import fields

import pytest

from emubrowser.driving.steps import STEP_KINDS
from emubrowser.settings import Settings

JSON = {"Content-Type": "application/json"}


def test_url_is_rendered_from_query_parameters(running, server, funds):
    reply = running.http(f"/render?url={server.url('/api/redirect?to=/funds.html')}")
    assert reply.xpath("//td[1]/text()") == ["红杉成长", "白桦债券"]
    assert (reply.headers["page-status"], reply.headers["page-url"]) == ("200", funds)
    assert reply.headers["content-type"] == "application/xml; charset=utf-8"
    assert running.http(f"/render?url={funds}&js=false&css=p&format=text").text == "正在加载…\n"


def test_steps_are_taken(running, funds):
    reply = running.render(url=funds, steps=[{"click": "input"}, ["click", "input"]], xpath="//td[1]", format="json")
    assert json.loads(reply.body) == ["<td>翠竹精选</td>", "<td>黄杨稳健</td>"]


def test_options_reach_the_page_and_its_request(running, server):
    url = server.url("/api/echo")
    sent = json.loads(running.render(url=url, headers=["X-Key: 1"], body="a=b", locale="zh-CN", format="text").body)
    assert (sent["method"], sent["body"], sent["headers"]["x-key"]) == ("POST", "a=b", "1")
    assert sent["headers"]["accept-language"].startswith("zh-CN")
    assert "x-key" not in json.loads(running.render(url=url, format="text").body)["headers"]


def test_posted_html_has_its_address_and_encoding(running, server):
    markup = "<a href=b>新闻</a>"
    assert running.render(html=markup, url=server.url("/a/"), format="links").text.startswith(server.url("/a/b\t"))
    for body, content_type in (markup.encode("gbk"), "text/html; charset=gbk"), (markup.encode(), "text/html"):
        assert running.http("/render/html?format=text", body, {"Content-Type": content_type}).text == "新闻\n"
    assert server.requests == []


def test_error_page_and_limit_are_told_in_headers(running, server):
    reply = running.render(url=server.add("/gone", "<p>gone", status=410), wait_for="table", format="text")
    assert (reply.status, reply.text) == (200, "gone\n")
    assert (reply.headers["page-status"], reply.headers["page-limit"]) == ("410", "wait_for")


def test_client_adds_to_the_operators_block_list(running, server):
    scripts = "".join(f"<script src={name}.js></script>" for name in ("forbidden", "mine", "other"))
    running.render(html=scripts, url=server.origin, block=["*/mine.js"], block_trackers=False)
    assert server.requests == ["GET /other.js"]


@pytest.mark.parametrize(
    ("request_fields", "status", "words"),
    [
        ({"html": None}, 400, "give a url"),
        ({"xpath": "//a", "css": "a"}, 400, "not both"),
        ({"xpath": "//["}, 400, "not valid XPath"),
        ({"xpath": "'\ud800'"}, 400, ""),
        ({"wait_for": "<"}, 400, "CSS selector"),
        ({"format": "pdf"}, 400, "format: "),
        ({"timeout": 31}, 400, "at most 30"),
        ({"max_nodes": 5001}, 400, "at most 5000"),
        ({"max_memory": "9GB"}, 400, "max_memory may be at most"),
        ({"timezone": "../x"}, 400, "IANA"),
        ({"auth": ["secret"]}, 400, "auth: "),
        ({"steps": [{"dance": "a"}]}, 400, "no step called"),
        ({"steps": [{"exec": "missing()"}]}, 422, "ReferenceError"),
        ({"html": "x" * (1 << 20)}, 413, "larger than 1 MB"),
    ],
)
def test_wrong_request_gets_one_clear_line(running, request_fields, status, words):
    reply = running.render(**{"html": "<p>"} | request_fields)
    assert reply.status == status and words in json.loads(reply.body)["error"]
    assert "secret" not in reply.text


def test_other_failures_have_the_same_form(running, server):
    replies = [
        running.http("/render", "{", JSON),
        running.http("/render", '{"html": ""}', {"Content-Type": "application/x-www-form-urlencoded"}),
        running.http("/render/html", (b"x" * 65536 for _ in range(17))),
        running.http("/nowhere"),
        running.render(url=server.url("/api/drop")),
    ]
    assert [reply.status for reply in replies] == [400, 400, 413, 404, 502]
    assert all(list(json.loads(reply.body)) == ["error"] for reply in replies)


def test_only_harmless_settings_are_offered(running):
    offered = json.loads(running.http("/openapi.json").body)["components"]["schemas"]["RenderRequest"]["properties"]
    assert all(f"`{name}" in offered["steps"]["description"] for name in STEP_KINDS)
    withheld = {field.name for field in fields(Settings)} - offered.keys()
    assert withheld >= {field.name for field in fields(Settings) if field.metadata["metavar"] in ("FILE", "DIR")}
    assert withheld >= {"proxy", "allow", "allow_private", "public_only", "local_files", "per_host", "worker_memory"}
    for name in withheld:
        assert f"no option called {name}" in running.render(html="", **{name: "x"}).text


def test_get_cannot_act_on_a_page(running, server, funds):
    for option in "inject=1", "method=POST", "body=a", "headers=a:b":
        assert running.http(f"/render?url={funds}&{option}").status == 400
    assert server.requests == []


def test_health_and_metrics(running):
    assert json.loads(running.http("/health").body)["status"] == "ok"
    name = 'emubrowser_requests_total{protocol="seastar",status="200"}'
    before = running.metric(name)
    running.parse("<p>")
    assert running.metric(name) == before + 1
    assert running.metric("emubrowser_workers") >= 1


@pytest.mark.parametrize("option", [{"body": "\ud800"}, {"headers": ["A: \ud800"]}, {"auth": "a:\ud800"}])
def test_an_option_with_half_a_surrogate_pair_is_refused_by_name(running, funds, option):
    reply = running.render(url=funds, **option)
    assert reply.status == 400 and json.loads(reply.body)["error"].startswith(next(iter(option)))


def test_half_a_surrogate_pair_in_posted_html_becomes_a_replacement_character(running):
    assert running.render(html="<p>a\ud800b").xpath("string(//p)") == "a\ufffdb"
