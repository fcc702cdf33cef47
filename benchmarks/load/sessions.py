"""Run against an installation: makes players, and prints each one's session key and any game."""

import random
import sys
from datetime import timedelta

import django
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.utils import timezone

# Moves of a game played as the benchmark's players do, roughly.
GAME_LENGTH = 56


def choose(legal: list[str]) -> str:
    """Home when a card can go there, else onto a random pile."""
    homes = [move for move in legal if move[1].isdigit()]
    return random.choice(homes or [move for move in legal if move[0] == "s"] or ["resign"])


def main(count: int, in_mid_game: bool) -> None:
    from django.contrib.sessions.backends.db import SessionStore

    from accounts.models import User
    from game.models import Deal, Game

    deals, first = Deal.objects.filter(kind="level", level="classic"), User.objects.count()
    for number in range(first, first + count):
        user, session = User.objects.create_user(f"load{number}"), SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.create()
        if not in_mid_game:
            print(session.session_key)
            continue
        deal = deals.get(number=1)
        # Any moment of a game is as likely as another, so that games end at a steady rate.
        passed = [deal.first_position()]
        while legal := passed[-1].legal():
            passed.append(passed[-1].play(choose(legal)))
        position = random.choice(passed[:-1])
        # The baseline has no marks.
        marks = [[0, card, random.randint(1, 4)] for card in range(position.placed)]
        marked = {"mark_log": marks} if hasattr(Game, "mark_log") else {}
        game = Game.objects.create(
            player=user,
            deal=deal,
            mode="practice",
            log=[[move, 0] for move in position.moves],
            v=len(position.moves),
            deadline=timezone.now() + timedelta(days=7),
            **marked,
        )
        print(session.session_key, game.pk)


if __name__ == "__main__":
    django.setup()
    with transaction.atomic():
        main(int(sys.argv[1]), in_mid_game=len(sys.argv) > 2)
