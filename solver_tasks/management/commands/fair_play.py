import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.models import User
from solver_tasks.fair_play.models import Examination


class Command(BaseCommand):
    help = "Print a player's fair-play measures, a JSON line a game; with no name, the suspects'."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        if name is None:
            examined = Examination.objects.waiting()
        elif player := User.objects.named(name):
            examined = Examination.objects.filter(game__player=player, due_at=None)
        else:
            raise CommandError(f"No account is called {name}.")
        for each in examined.select_related("game__deal", "game__player").order_by("pk"):
            line = {
                "player": each.game.player_name,
                "deal": str(each.game.deal),
                "game": each.game_id,
                "measures": each.measures,
                "evidence": each.evidence.splitlines(),
                "cleared_at": each.cleared_at and each.cleared_at.isoformat(),
            }
            self.stdout.write(json.dumps(line))
