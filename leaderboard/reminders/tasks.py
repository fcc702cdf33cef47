from celery import shared_task

from game.service import queues

from . import sending


@shared_task(name=queues.SEND_REMINDERS)
def send_reminders() -> None:
    if sending.send_some():
        queues.request(queues.SEND_REMINDERS)
