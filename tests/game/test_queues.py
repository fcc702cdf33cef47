import celery
import pytest

from config.celery import RequestScheduler, app
from game.service import queues
from tests.support.services import Redis


@pytest.fixture(params=["memory", pytest.param("redis", marks=pytest.mark.services)])
def url(request, settings):
    if request.param == "memory":
        yield "memory://localhost/"
        return
    server = Redis().start()
    settings.REDIS_URL = server.url
    yield server.url
    server.remove()


@pytest.fixture
def broker(url, monkeypatch):
    """A real one with no worker. Gives the queue `minting`."""
    with celery.Celery(broker=url, set_as_current=False, fixups=[]) as sender:
        sender.conf.update(task_routes=app.conf.task_routes, task_queues=app.conf.task_queues)
        monkeypatch.setattr(queues, "current_app", sender)
        with sender.connection_for_read() as connection:
            queue = connection.SimpleQueue("minting", no_ack=True)
            taken_from(queue)
            yield queue


def taken_from(queue):
    queues._sender.submit(int).result()
    return [message.payload[0] for message in iter(lambda: queue.queue.get(no_ack=True), None)]


def ask(*request):
    queues.request(*request)
    queues._sender.submit(int).result()


def test_a_task_waits_once_for_each_set_of_arguments_and_again_once_it_is_taken(broker):
    for _ in range(3):
        ask(queues.MINT_LEVEL_DEALS)
        ask(queues.MINT_LEVEL_DEALS, "peek", "1")
    assert taken_from(broker) == [[], ["peek", "1"]]
    ask(queues.MINT_LEVEL_DEALS)
    assert taken_from(broker) == [[]]


def test_the_timetable_piles_nothing_up_for_an_absent_worker(broker):
    timetable = RequestScheduler(app)
    ask(queues.MINT_DAILIES)
    timetable.apply_entry(timetable.schedule[queues.MINT_DAILIES])
    timetable.apply_entry(timetable.schedule[queues.FIND_PUZZLES])
    assert len(taken_from(broker)) == 2
