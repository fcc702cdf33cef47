import os
import ssl
import sys
from typing import Any

from celery import Celery, signals
from celery.beat import ScheduleEntry, Scheduler
from celery.loaders.app import AppLoader
from celery.schedules import crontab
from django.conf import settings

from game.service import queues

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Workers take from the queues in turn, so a flood in one starves no other.
QUEUES = ("upkeep", "minting", "reviews")
SCHEDULE = {
    queues.SEND_REMINDERS: crontab(minute="*/5"),
    queues.EXPIRE_GAMES: crontab(minute="*/5"),
    queues.COUNT_USAGE: crontab(hour=2, minute=30),
    queues.MINT_DAILIES: crontab(hour=3, minute=0),
    queues.MINT_WEEKLY_DEALS: crontab(hour=3, minute=5),
    queues.MINT_LEVEL_DEALS: crontab(hour=3, minute=10),
    queues.MINT_RACE_DEALS: crontab(hour=3, minute=20),
    queues.MINT_TOURNAMENT_DEALS: crontab(hour=3, minute=25),
    queues.FIND_PUZZLES: crontab(hour=3, minute=30),
    queues.PURGE: crontab(hour=4, minute=0),
    queues.RATE_DEALS: crontab(),
    queues.CHECK_FAIR_PLAY: crontab(minute="*/5"),
}
# The embedded queue dies with its process, so each does whatever is missing and also runs at start.
START_UP_JOBS = tuple(SCHEDULE)


class Loader(AppLoader):
    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> Any:
        return self.import_module(module, package)


class RequestScheduler(Scheduler):
    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """Like any other request, so that nothing piles up while no worker runs."""
        queues.request(str(entry.task))


# Celery puts the working folder first on the path, here and again whenever it imports tasks.
# Any numba.py that lay there would be run.
_path = sys.path.copy()
app = Celery("calculation", loader=f"{__name__}:Loader", task_cls="config.workers.embedded:Task")
sys.path[:] = _path
app.set_default()
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_transport_options=(
        {"socket_connect_timeout": 2, "socket_timeout": 5}
        if settings.REDIS_URL
        else {"polling_interval": 0.1}
    ),
    # Left to itself, Celery accepts any certificate.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss://")
    and {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    task_default_queue="upkeep",
    task_queues={name: {"exchange": name, "routing_key": name} for name in QUEUES},
    task_routes={f"{name}.*": {"queue": name} for name in QUEUES},
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    timezone="UTC",
    # No timetable file: a missed run is made up at the next start.
    beat_scheduler=f"{__name__}:RequestScheduler",
    beat_schedule={name: {"task": name, "schedule": when} for name, when in SCHEDULE.items()},
)
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.worker_ready.connect
def catch_up(**kwargs: Any) -> None:
    for name in START_UP_JOBS:
        queues.request(name)
