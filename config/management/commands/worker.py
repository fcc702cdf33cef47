from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from config.celery import QUEUES
from config.db import timeouts
from config.workers.start import run_celery
from game.service.child_process import lower_priority


class Command(BaseCommand):
    help = "Run a Celery worker: minting, reviews and deadlines. Start more for more cores."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(QUEUES), help="default: %(default)s")

    def handle(self, *args: Any, queues: str, **options: Any) -> None:
        # On a machine that it shares with web processes, moves come first.
        lower_priority(settings.WORKER_NICENESS)
        timeouts.adopt(timeouts.WORKER)
        # Solo: a forked child would inherit the database pool's sockets but not its threads.
        arguments = "--pool=solo", f"--queues={queues}", "--without-mingle"
        run_celery("worker", *arguments, with_mail="upkeep" in queues)
