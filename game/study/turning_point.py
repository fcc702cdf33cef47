"""The one move to learn from in a game that was not won. It is found from the views alone."""

from typing import NamedTuple

from .. import advisor
from ..advisor import coach
from ..engine import PILES, RESIGN, STOCK, rank_label
from ..engine.lines import Step, placements, standing_steps
from ..engine.marks import on_piles
from ..models import Game
from ..service.advisors import STUDY
from ..wording import say


class Card(NamedTuple):
    rank: str
    # "played" or "better" where the moved card went and could have gone; "blamed" by the reason.
    part: str


class TurningPoint(NamedTuple):
    step: Step
    # None if the player gave up with a win in reach, or if no single move gave much away.
    objection: coach.Objection | None

    @property
    def gave_up(self) -> bool:
        return self.step.move == RESIGN

    @property
    def card_number(self) -> int:
        return self.step.before.placed + (self.step.move[0] == STOCK)

    @property
    def reason(self) -> str:
        return say(self.objection.reason, self.objection.instead) if self.objection else ""

    @property
    def places(self) -> dict[str, list[Card]]:
        """The piles by their letters, from the bottom, and any foundation that a move goes to."""
        if not self.objection:
            return {}
        view, blamed = self.step.before.view(), self.objection.cards
        places = {
            PILES[pile].upper(): [
                Card(rank_label(rank), "blamed" if (pile, depth) in blamed else "")
                for depth, rank in enumerate(ranks)
            ]
            for pile, ranks in enumerate(view.piles)
        }
        for move, part in ((self.step.move, "played"), (self.objection.better, "better")):
            name = move[1].upper() if move[1] in PILES else f"+{move[1]}"
            places.setdefault(name, []).append(Card(rank_label(view.rank_moved(move)), part))
        return places


def turning_point(game: Game) -> TurningPoint:
    """Raises `TryAgain` if the advisor is busy."""
    start = game.deal.first_position()
    steps = standing_steps(start, game.moves)
    last = steps[-1].after if steps else start
    steps.append(Step(len(game.moves) + 1, RESIGN, last, last))
    step = steps[STUDY.ask(coach.costliest, [(each.before.view(), each.move) for each in steps])]
    if step.move == RESIGN:
        return TurningPoint(step, None)
    marks = on_piles(step.before, game.marks_by_card(step.number - 1))
    return TurningPoint(step, STUDY.ask(coach.objection_to, step.before.view(), step.move, marks))


def is_locked(game: Game) -> bool:
    return STUDY.ask(advisor.find_lock, game.position.view()) is not None


def was_past_saving(game: Game) -> bool:
    """Whether the piles were locked already as far back as Undo reaches."""
    placed = placements(standing_steps(game.deal.first_position(), game.moves))
    return bool(placed and STUDY.ask(advisor.find_lock, placed[-1].after.view()))
