from hypothesis import given
from hypothesis import strategies as st

from hostobjects.dom import mutation
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import World
from hostobjects.html.row_search import RowSearch

steps = st.tuples(
    st.sampled_from(["add", "move", "remove", "read"]), st.integers(0, 2), st.integers(0, 9), st.integers(0, 9)
)


@given(st.lists(steps, max_size=40))
def test_rows_stay_in_order_whatever_moves(script):
    document = HTMLDocument(World())
    table = new_element(document, "table")
    sections = [table.create_t_head(), table.create_t_body(), table.create_t_foot()]
    for action, section, place, which in [*script, ("read", 0, 0, 0)]:
        rows = [row for each in sections for row in each.children()]
        if action == "read":
            assert table.rows.items() == rows
            assert sections[section].rows.items() == list(sections[section].children())
            continue
        row = rows[which % len(rows)] if rows and action != "add" else new_element(document, "tr")
        if row.parent_node is not None:
            mutation.remove(row)
        if action != "remove":
            places = [*sections[section].children(), None]
            mutation.insert(sections[section], row, places[place % len(places)])


def test_filling_and_emptying_a_table_does_not_search_for_each_row(monkeypatch):
    searches, search = [], RowSearch._search
    monkeypatch.setattr(RowSearch, "_search", lambda self: searches.append(self) or search(self))
    table = new_element(HTMLDocument(World()), "table")
    for _ in range(1000):
        table.insert_row(table.rows.length).insert_cell()
    assert table.rows.length == 1000
    while table.rows.length:
        table.delete_row(0)
    assert len(searches) <= 3
