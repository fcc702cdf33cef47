"""Run against an installation of any contender.

`players COUNT` makes players who have won before, and `mid-game COUNT` players at a table. Each
is printed as a session key and any game. `daily FIELDS` puts another deal in today's place.
"""

import json
import random
import sys
from datetime import timedelta
from typing import Any

import django
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.utils import timezone

# Moves of a game played by `choose`, roughly.
GAME_LENGTH = 56
DAY = 24 * 3600


def choose(legal: list[str]) -> str:
    """Home when a card can go there, else onto a random pile."""
    homes = [move for move in legal if move[1].isdigit()]
    return random.choice(homes or [move for move in legal if move[0] == "s"] or ["resign"])


def make_players(count: int, in_mid_game: bool) -> None:
    from django.contrib.sessions.backends.db import SessionStore

    from accounts.models import User
    from accounts.sessions import RENEW_AFTER_SECONDS, RENEWED_AT
    from game.models import Deal, Game

    deal, first = Deal.objects.get(kind="level", level="classic", number=1), User.objects.count()
    won, now = deal.first_position().play_all(deal.solution), timezone.now()
    # A full site would still admit someone who had only just finished.
    yesterday = now - timedelta(days=1)
    for number in range(first, first + count):
        user, session = User.objects.create_user(f"load{number}", time_zone="UTC"), SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        # Every player was here yesterday, so a renewal is due as often as it would be for them.
        session[RENEWED_AT] = int(now.timestamp()) - random.randint(DAY, RENEW_AFTER_SECONDS + DAY)
        session.create()
        position = _somewhere_in_a_game(deal.first_position()) if in_mid_game else won
        game = Game.objects.create(
            player=user,
            deal=deal,
            mode="practice",
            log=[[move, 0] for move in position.moves],
            v=len(position.moves),
            mark_log=[[0, card, random.randint(1, 4)] for card in range(position.placed)],
            status=position.status,
            started_at=now if in_mid_game else yesterday,
            ended_at=None if in_mid_game else yesterday,
            deadline=now + timedelta(days=7),
        )
        print(session.session_key, game.pk if in_mid_game else "")


def _somewhere_in_a_game(start: Any) -> Any:
    """Any moment is as likely as another, so that games end at a steady rate."""
    passed = [start]
    while legal := passed[-1].legal():
        passed.append(passed[-1].play(choose(legal)))
    return random.choice(passed[:-1])


def replace_daily(fields: dict[str, Any]) -> None:
    from game.deals import catalog

    deal = catalog.todays_daily()
    vars(deal).update(fields)
    deal.save()


if __name__ == "__main__":
    django.setup()
    command, argument = sys.argv[1:]
    with transaction.atomic():
        if command == "daily":
            replace_daily(json.loads(argument))
        else:
            make_players(int(argument), in_mid_game=command == "mid-game")
