"""The one move to learn from in a game that was not won."""

from typing import NamedTuple

from django.core.cache import cache

from .. import advisor
from ..advisor.explaining import flaws
from ..engine import PILES, RESIGN, STOCK, Fact, Level, rank_label
from ..engine.lines import Step, standing_steps
from ..engine.marks import on_piles
from ..models import Game
from ..service.advisors import STUDY
from ..service.viewer import digest
from ..wording import say
from . import what_if

# Long enough for reloads of the result, and for going back from it.
KEPT_SECONDS = 15 * 60
_SHAPE = repr((what_if.Finding.__annotations__, flaws.Cause.__annotations__, flaws.METHOD))


class Card(NamedTuple):
    rank: str
    # "played" or "better" where the moved card went and could have gone; "blamed" by the reason.
    part: str


class TurningPoint(NamedTuple):
    step: Step
    found: what_if.Finding

    @property
    def gave_up(self) -> bool:
        return self.step.move == RESIGN

    @property
    def card_number(self) -> int:
        return self.step.before.placed + (self.step.move[0] == STOCK)

    @property
    def reason(self) -> str:
        if not (better := self.found.better):
            return ""
        rank, cause = self.step.before.view().rank_moved(better), self.found.cause
        return say(cause.harm if cause else None, Fact("instruction", move=better, rank=rank))

    @property
    def places(self) -> dict[str, list[Card]]:
        """The piles by their letters, from the bottom, and any foundation that a move goes to."""
        if not self.found.better:
            return {}
        view, blamed = self.step.before.view(), self.found.cause.cards if self.found.cause else ()
        places = {
            PILES[pile].upper(): [
                Card(rank_label(rank), "blamed" if (pile, depth) in blamed else "")
                for depth, rank in enumerate(ranks)
            ]
            for pile, ranks in enumerate(view.piles)
        }
        for move, part in ((self.step.move, "played"), (self.found.better, "better")):
            name = move[1].upper() if move[1] in PILES else f"+{move[1]}"
            places.setdefault(name, []).append(Card(rank_label(view.rank_moved(move)), part))
        return places


def turning_point(game: Game, by_chips: bool) -> TurningPoint:
    """Raises `TryAgain` if the advisor is busy."""
    start = game.deal.first_position()
    steps = standing_steps(start, game.moves)
    last = steps[-1].after if steps else start
    steps.append(Step(len(game.moves) + 1, RESIGN, last, last))
    by_chips = by_chips and bool(game.mark_log)
    if not (found := cache.get(key := _key(game, by_chips))):
        turns = [
            what_if.Turn(before, on_piles(before, game.marks_by_card(number - 1)), move)
            for number, move, before, _ in steps
        ]
        found = STUDY.ask(what_if.find, turns, by_chips)
        cache.set(key, found, KEPT_SECONDS)
    return TurningPoint(steps[found.turn], found)


def _key(game: Game, by_chips: bool) -> str:
    """Of all that a finding depends on, so none is ever out of date or read in another shape."""
    level = Level(game.deal.level)
    question = game.pk, game.v, game.mark_log, by_chips
    return f"turning-point.{digest(repr((_SHAPE, advisor.version_of(level), question)))}"


def is_locked(game: Game) -> bool:
    return STUDY.ask(advisor.find_lock, game.position.view()) is not None
