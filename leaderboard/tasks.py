from celery import shared_task

from game.deals.weeks import Week
from game.service import queues

from .ratings import closing
from .reminders import sending
from .tournaments import scheduling
from .usage import snapshots


@shared_task(name=queues.RATE_DEALS)
def rate_deals() -> None:
    if closing.rate_some():
        queues.request(queues.RATE_DEALS)


@shared_task(name=queues.SEND_REMINDERS)
def send_reminders() -> None:
    if sending.send_some():
        queues.request(queues.SEND_REMINDERS)


@shared_task(name=queues.OPEN_WEEKLY)
def open_weekly() -> None:
    for week in Week.ahead():
        scheduling.open_weekly(week)


@shared_task(name=queues.COUNT_USAGE)
def count_usage() -> None:
    snapshots.renew()
