from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from leaderboard.ratings.closing import rebuild
from leaderboard.ratings.models import RatedDeal, Rating


class Command(BaseCommand):
    help = "Rate every closed deal anew, from the games that remain. Play goes on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild()
        players, deals = Rating.objects.count(), RatedDeal.objects.count()
        self.stdout.write(
            f"Rated {players:,} player{pluralize(players)} on {deals:,} deal{pluralize(deals)}."
        )
