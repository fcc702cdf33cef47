from celery import shared_task

from game.deals.weeks import Week
from game.service import queues

from . import scheduling


@shared_task(name=queues.OPEN_WEEKLY)
def open_weekly() -> None:
    for week in Week.ahead():
        scheduling.open_weekly(week)
