from celery import shared_task

from game.service import queues

from . import examining


@shared_task(name=queues.CHECK_FAIR_PLAY)
def check_fair_play() -> None:
    if examining.examine_some():
        queues.request(queues.CHECK_FAIR_PLAY)
