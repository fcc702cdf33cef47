"""A case in words. It names no sender, and shows no card or move."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.template.defaultfilters import pluralize

from accounts.models import User
from game.engine import STOCK_SIZE
from game.models import Game
from game.moderation.models import Case, Reason

from . import verdicts

LINES = {"solver": "the solver", "master": "Master Bot", "points": "Points Bot"}


@dataclass(frozen=True)
class Card:
    case: Case
    heading: str
    player: User | None
    sentences: list[str]
    verdicts: list[str]
    new_name: str


def card_for(case: Any) -> Card:
    """The case has a `report_count`."""
    sentences = list(_about_game(case, case.game) if case.game else _about_name(case))
    if count := case.report_count:
        sentences.append(f"{count} player{pluralize(count, ' has,s have')} reported this.")
    new_name = f"{case.about.title()} {secrets.randbelow(900_000) + 100_000}"
    offered = verdicts.offered(case)
    return Card(case, _heading(case), verdicts.answerable(case), sentences, offered, new_name)


def _heading(case: Case) -> str:
    if case.game and case.flagged:
        return "Held game" if case.game.held else "Signs of cheating in a game"
    if case.reason == Reason.NAME:
        return f"{'Flagged' if case.flagged else 'Reported'} name of a {case.about}"
    return f"{case.about.title()} reported for {case.reason}"


def _about_name(case: Case) -> Iterator[str]:
    if case.name and case.name != str(case.subject):
        yield f"It has been changed since. It was “{case.name}”."
    if case.flagged:
        yield "The name fails the check for offensive words."


def _about_game(case: Case, game: Game) -> Iterator[str]:
    taken = timedelta(seconds=int(game.duration.total_seconds()))
    hints = f"{game.hint_count or 'no'} hint{pluralize(game.hint_count)}"
    if game.is_playing:
        yield f"The game on {game.deal} is still being played."
    else:
        yield f"Scored {game.score} on {game.deal} in {taken}, with {hints}."
    if game.held:
        yield (
            f"Placed {case.copied_cards} of {STOCK_SIZE} cards exactly as "
            f"{LINES[case.copied_line]} does, without a hint on them. It is off the boards "
            "until you clear it."
        )
    elif not game.ranked:
        yield "It is not a ranked game, so it cannot be taken off the boards."
    if (examined := getattr(game, "examination", None)) and not examined.cleared_at:
        yield from examined.evidence.splitlines()
