import pytest

from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import World
from hostobjects.forms.option_list import OptionList


@pytest.mark.parametrize("attrs", [{}, {"selected": ""}, {"disabled": ""}])
def test_filling_and_emptying_a_select_does_not_search_for_each_option(monkeypatch, attrs):
    scans, scan = [], OptionList._scan
    monkeypatch.setattr(OptionList, "_scan", lambda self: scans.append(self) or scan(self))
    document = HTMLDocument(World())
    select = new_element(document, "select")
    for _ in range(2000):
        select.set_indexed(select.length, new_element(document, "option", attrs=dict(attrs)))
    assert select.selected_index == (1999 if "selected" in attrs else -1 if attrs else 0)
    while select.length:
        select.remove(0)
    assert len(scans) <= 2


def test_an_absurd_length_is_ignored():
    select = new_element(HTMLDocument(World()), "select")
    select.length = 2**32 - 1
    assert select.length == 0
