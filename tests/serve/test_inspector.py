"""The inspector shows what scripts changed, and tries queries on both sides."""

import json


def post(running, path, **request):
    reply = running.http(f"/inspector/{path}", json.dumps(request), {"Content-Type": "application/json"})
    return reply.status, json.loads(reply.body)


def test_changes_are_marked(running, funds):
    _, page = post(running, "load", url=funds)
    assert [text for _, text, _ in page["raw"]["changed"]["lines"]] == ['<p id="loading">正在加载…']
    added = [text for _, text, _ in page["rendered"]["changed"]["lines"]]
    assert added == ["<tbody>", "<tr>", "<td>红杉成长", "<td>1.204", "<tr>", "<td>白桦债券", "<td>1.031"]
    assert page["report"].startswith("Ended: settled")


def test_query_is_tried_on_both_sides(running, funds):
    page = post(running, "load", url=funds)[1]["page"]
    _, found = post(running, "query", page=page, css="td:first-child")
    assert found["raw"] == {"count": 0, "lines": []}
    assert found["rendered"] == {"count": 2, "lines": ["<td>红杉成长</td>", "<td>白桦债券</td>"]}
    assert post(running, "query", page=page, xpath="count(//td)")[1]["rendered"]["lines"] == ["4"]
    assert post(running, "query", page=page, xpath="//[")[0] == 400


def test_long_page_is_shown_in_part_and_old_pages_are_forgotten(running, server):
    _, first = post(running, "load", url=server.add("/long", "<p>a" * 6000))
    assert (first["raw"]["all"]["count"], len(first["raw"]["all"]["lines"])) == (6003, 5000)
    for _ in range(16):
        assert post(running, "load", url=server.add("/data", "{}", "application/json"))[0] == 200
    assert post(running, "query", page=first["page"], css="p")[0] == 410
