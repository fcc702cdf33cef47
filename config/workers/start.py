"""Celery's worker and beat: threads of the web process on one machine, else processes."""

import threading

from celery.beat import Service
from django.conf import settings
from django.core.management import CommandError

from ..celery import app, catch_up
from ..db import schema_check
from . import mail
from .embedded import Task, WorkerProcess


def start_background_threads() -> None:
    Task.elsewhere = WorkerProcess()
    worker = app.WorkController(pool_cls="solo", concurrency=1, without_heartbeat=True)
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    # Daemons: every task is one short transaction, so exit need not wait for it.
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    mail.start()
    catch_up()


def run_celery(*arguments: str, with_mail: bool = False) -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without it, `serve` runs the worker and beat.")
    schema_check.look_now()
    if with_mail:
        mail.start()
    app.start(["--quiet", *arguments])
