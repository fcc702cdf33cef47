"""While the advisor gives no answer, only those who asked it wait."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from game.service import advisors, threads
from tests.support.advisors import advisor_held
from tests.support.clients import Visitor
from tests.support.factories import make_deal
from tests.support.waiting import eventually


def test_more_hints_over_http_than_page_threads_hold_up_no_page(site, settings, tmp_path):
    make_deal()
    visitor, count = Visitor(site), settings.HINTS_WAITING + 1
    assert count > settings.PAGE_THREADS
    path = f"/api/v1/games/{visitor.start(mode='practice')['game']}/messages"
    with ThreadPoolExecutor(count) as tabs:
        with advisor_held(tmp_path):
            hint = {"type": "hint", "v": 0}
            hints = [tabs.submit(visitor.post, path, json=hint) for _ in range(count)]
            eventually(lambda: advisors._waiting.qsize() == count)
            for page in ("/", "/readyz"):
                assert visitor.http.get(page).status_code == 200
            assert not any(each.done() for each in hints)
        assert {each.result().json()["type"] for each in hints} == {"hint"}


def test_only_so_many_pages_step_aside_and_every_place_is_given_back():
    async def three_pages(pool):
        release = threading.Event()

        def page():
            return threads.release_turn() and release.wait(60)

        first, second, third = (asyncio.ensure_future(pool.run(page)) for _ in range(3))
        refused = await third
        release.set()
        return [await first, await second, refused]

    async def main():
        with threads.PageThreads(at_work=1, aside=2) as pool:
            return [await three_pages(pool), await three_pages(pool)]

    assert asyncio.run(main()) == [[True, True, False]] * 2
