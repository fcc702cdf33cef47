"""The real Celery worker and beat as threads of the web process, for one machine."""

import threading

from celery.beat import Service

from ..celery import app, catch_up


def start_background_threads() -> None:
    worker = app.WorkController(pool_cls="solo", concurrency=1, without_heartbeat=True)
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    # Daemons: every task is one short transaction, so exit need not wait for it.
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    catch_up()
