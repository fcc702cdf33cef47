from celery import shared_task

from .models import Game
from .play import deadlines
from .service import queues


@shared_task(name=queues.EXPIRE_GAMES)
def expire_games() -> None:
    queues.note_worker_alive()
    if deadlines.expire_batch(Game.objects.all()) == deadlines.BATCH:
        queues.request(queues.EXPIRE_GAMES)
