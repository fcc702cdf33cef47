from typing import Any

from django.core.management import BaseCommand

from config.workers.start import run_celery


class Command(BaseCommand):
    help = "Run Celery beat, the timetable of the background tasks."

    def handle(self, *args: Any, **options: Any) -> None:
        run_celery("beat")
