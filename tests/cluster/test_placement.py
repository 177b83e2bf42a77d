from dataclasses import dataclass

import pytest

from emubrowser.settings import Settings

pytest.importorskip("distributed")

from emubrowser.cluster.placement import Placement


@dataclass(eq=False)
class Machine:
    load: float = 0
    is_gone: bool = False
    sites_given: int = 0


def fill(placement, site, machines, pages):
    homes = set()
    for _ in range(pages):
        homes.add(machine := placement.place(site, machines))
        machine.load += 1 / 16
    return homes


def test_sites_are_spread_evenly_and_come_back_to_their_machine():
    machines, placement, homes = [Machine() for _ in range(4)], Placement(Settings(), 4), {}
    for site in "abcdefgh" * 2:
        assert homes.setdefault(site, machine := placement.place(site, machines)) is machine
        placement.release(site)
    assert [machine.sites_given for machine in machines] == [2] * 4


@pytest.mark.parametrize(
    ("options", "homes", "share"),
    [
        ({}, 1, 6),
        ({"per_host": 1}, 1, 1),
        ({"per_host": 13}, 2, 6),
        ({"per_host": 100}, 4, 25),
        ({"per_host": 100, "delay": 1}, 1, 100),
    ],
)
def test_the_machines_of_a_site_divide_its_limit(options, homes, share):
    placement = Placement(Settings(**options), 4)
    assert len(fill(placement, "a", [Machine() for _ in range(8)], 500)) == homes
    assert placement.per_host == share


def test_a_site_leaves_a_crowded_machine_only_once_it_has_rested():
    now = [0]
    machines, placement = [Machine(), Machine()], Placement(Settings(delay=5), 2, lambda: now[0])
    home = placement.place("a", machines)
    home.load = 3
    assert placement.place("a", machines) is home
    placement.release("a")
    placement.release("a")
    now[0] = 4
    assert placement.place("a", machines) is home
    placement.release("a")
    now[0] = 9
    assert placement.place("a", machines) is not home
