"""Without Redis the queue lives in the web process, which hands its long tasks to a child."""

import logging
from functools import partial
from typing import Any, ClassVar

import celery
import django
from django.apps import apps
from django.conf import settings
from django.db import connection

from game.service import queues
from game.service.child_process import ChildLost, ChildProcess

from ..db import timeouts

# Upkeep stays: it needs no advisor, and its news must reach the web process's sockets.
HANDED_OVER = ("minting.", "reviews.")
TASK_SECONDS = 900
TRIES = 2

logger = logging.getLogger(__name__)


class WorkerProcess:
    """The child, started when it is needed and again whenever it has been lost."""

    def __init__(self) -> None:
        self._child: ChildProcess | None = None

    def run(self, name: str, arguments: tuple[str, ...]) -> None:
        for _ in range(TRIES):
            try:
                wanted = self._ready().call(partial(_run, name, arguments), TASK_SECONDS)
            except ChildLost as loss:
                logger.warning("The worker's process was lost during %s: %s", name, loss)
            else:
                for request in wanted:
                    queues.request(*request)
                return

    def _ready(self) -> ChildProcess:
        if not (self._child and self._child.is_alive):
            self._child = ChildProcess("worker", settings.WORKER_NICENESS)
        return self._child


class Task(celery.Task):  # type: ignore[type-arg]
    elsewhere: ClassVar[WorkerProcess | None] = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.elsewhere and self.name.startswith(HANDED_OVER):
            return self.elsewhere.run(self.name, args)
        return super().__call__(*args, **kwargs)


def _run(name: str, arguments: tuple[str, ...]) -> list[tuple[str, ...]]:
    if not apps.ready:
        django.setup()
        timeouts.adopt(timeouts.WORKER)
        celery.current_app.autodiscover_tasks(force=True)
    try:
        return queues.requests_of(partial(celery.current_app.tasks[name], *arguments))
    finally:
        connection.close()
