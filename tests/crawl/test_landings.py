from concurrent.futures import Future

from emubrowser.crawl.landings import Landings


def test_a_wait_ends_however_short_its_timeout():
    landings = Landings()
    assert {landings.take(microseconds / 1e6, 0)[0] for microseconds in range(100)} == {None}


def test_results_come_in_order_whatever_the_backlog():
    landings, futures = Landings(), [Future() for _ in range(3)]
    landings.backlog = 1e9
    for future in futures:
        landings.put(future)
    assert [landings.take(None, 100)[0] for _ in futures] == futures
