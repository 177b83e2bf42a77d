from types import SimpleNamespace

import pytest

from emubrowser.loading.memory import Growth, resident_bytes
from emubrowser.loading.turns import Turns

BLOCK = 64 << 20


@pytest.mark.skipif(not resident_bytes(), reason="needs /proc")
def test_a_page_is_charged_for_its_own_turns_only():
    turns, page, neighbour = Turns(), SimpleNamespace(), SimpleNamespace()
    growth, held = Growth(turns, page), []
    growth.resume()
    with turns.taken(neighbour):
        held.append(b"x" * 2 * BLOCK)
    with turns.taken(page):
        held.append(b"x" * BLOCK)
        growth.sample()
    assert BLOCK / 2 < growth.bytes < BLOCK * 1.5
