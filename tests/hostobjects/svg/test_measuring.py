import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.dom import mutation
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import SVG
from hostobjects.dom.world import World


def drawn(name, parent=None, **attrs):
    parent = parent or HTMLDocument(World())
    mutation.insert(parent, element := new_element(parent.node_document, name, SVG, attrs))
    return element


@pytest.mark.parametrize(
    ("data", "box", "length"),
    [
        ("m1 1 3 0v4z", (1, 1, 3, 4), 12),
        ("M10 0A10 10 0 0 1 0 10", (0, 0, 10, 10), 5 * math.pi),
        ("M10 0A10 10 0 1 0 0 10", (-10, -10, 20, 20), 15 * math.pi),
        ("M0 0a1 1 0 0120 0", (0, -10, 20, 10), 10 * math.pi),
        ("L5 5", (0, 0, 0, 0), 0),
    ],
)
def test_paths_have_their_size(data, box, length):
    path = drawn("path", d=data)
    assert path.bounding_box() == pytest.approx(box, abs=0.01)
    assert path.get_total_length() == pytest.approx(length, abs=0.01)


words = st.sampled_from([*"MLHVCSQTAZmcaz01", "1e999", "-1e-300"]) | st.floats(allow_nan=False).map(repr)


@given(st.lists(words, max_size=40).map(" ".join))
def test_any_path_has_a_finite_box(data):
    assert all(map(math.isfinite, drawn("path", d=f"M0 0 {data}").bounding_box()))


def test_a_drawing_that_uses_itself_is_measured():
    group = drawn("g", id="loop")
    drawn("rect", group, width="2", height="3")
    drawn("use", group, href="#loop")
    drawn("use", group, href="#loop")
    assert group.bounding_box() == (0, 0, 2, 3)
