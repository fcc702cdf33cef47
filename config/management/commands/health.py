import json
import sys
from typing import Any

from django.core.management import BaseCommand

from config.db import timeouts
from config.ops import health


class Command(BaseCommand):
    help = "Print the health report. The exit status is 1 for a warning and 2 for a failure."

    def handle(self, *args: Any, **options: Any) -> None:
        timeouts.adopt(timeouts.WEB)
        report = health.report()
        self.stdout.write(json.dumps(report))
        if status := ("ok", "warning", "failing").index(report["status"]):
            sys.exit(status)
