"""Changing the marks of cards that are already parked."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from ..engine import Mark, read_marks
from ..engine.marks import pile_numbers, read_card
from ..models import Game
from ..service.refusals import Refusal
from .mark_log import with_marks
from .sql import write
from .turns import Turn, reload


def mark_card(game: Game, v: int, card: object, mark: Mark, seen: int | None = None) -> Turn:
    """Mark the card at [pile, depth]. `seen` is the `marks_v` that its player is looking at."""

    def wanted(piles: Sequence[str], numbers: list[list[int]]) -> dict[int, Mark]:
        pile, depth = read_card(card, piles)
        return {numbers[pile][depth]: mark}

    return _change(game, v, wanted, seen)


def mark_all(game: Game, v: int, marks: object, seen: int | None = None) -> Turn:
    def wanted(piles: Sequence[str], numbers: list[list[int]]) -> dict[int, Mark]:
        return dict(zip(chain(*numbers), chain(*read_marks(marks, piles)), strict=True))

    return _change(game, v, wanted, seen)


def _change(
    game: Game,
    v: int,
    wanted: Callable[[Sequence[str], list[list[int]]], Mapping[int, Mark]],
    seen: int | None,
) -> Turn:
    while (game := reload(game)).v == v:
        if not game.is_playing:
            raise Refusal("game_over", _("The game is over, so its marks stay as they are."))
        position, now = game.position, game.marks_by_card()
        asked = wanted(position.layout.piles, pile_numbers(position.moves, position.level))
        changes = {card: mark for card, mark in asked.items() if now.get(card) != mark}
        # A change that is sent again after its answer was lost ends here too.
        if not changes:
            break
        if seen not in (None, game.marks_v):
            return Turn(game, refusal=_("Your marks were changed in another window."))
        if marked := write(game, position, **with_marks(game, changes, len(game.moves))):
            return Turn(marked, applied=True)
    return Turn(game)
