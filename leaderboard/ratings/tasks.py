from celery import shared_task

from game.service import queues

from . import closing


@shared_task(name=queues.RATE_DEALS)
def rate_deals() -> None:
    if closing.rate_some():
        queues.request(queues.RATE_DEALS)
