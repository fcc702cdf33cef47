from typing import Any

from django.core.management import BaseCommand

from leaderboard.boards.rebuilding import rebuild
from leaderboard.models import Standing


class Command(BaseCommand):
    help = "Count every board anew from the games. Ranked games cannot end while it runs."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild()
        self.stdout.write(f"Rebuilt {Standing.objects.count():,} standings.")
