import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import F, Q

from accounts.models import User
from game.models import Game
from game.moderation.models import Case
from solver_tasks.fair_play.models import Examination


class Command(BaseCommand):
    help = "Print a player's fair-play measures, a JSON line a game; with no name, the suspects'."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        held = Case.objects.waiting().exclude(copied_line="")
        if name is None:
            suspect = Q(examination__in=Examination.objects.waiting())
            games = Game.objects.filter(suspect | Q(pk__in=held.values("game")))
        elif player := User.objects.named(name):
            measured = Q(examination__isnull=False, examination__due_at=None)
            games = Game.objects.filter(measured | Q(held=True), player=player)
        else:
            raise CommandError(f"No account is called {name}.")
        copies = {
            case.game_id: {"line": case.copied_line, "cards": case.copied_cards} for case in held
        }
        related = games.select_related("deal", "player", "examination")
        for game in related.order_by(F("examination").asc(nulls_last=True), "ended_at"):
            # A held game is not measured.
            examined = getattr(game, "examination", Examination())
            line = {
                "player": game.player_name,
                "deal": str(game.deal),
                "game": game.pk,
                "measures": examined.measures,
                "evidence": examined.evidence.splitlines(),
                "cleared_at": examined.cleared_at and examined.cleared_at.isoformat(),
                "held": copies.get(game.pk),
            }
            self.stdout.write(json.dumps(line))
