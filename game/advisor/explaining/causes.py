"""The check that a reason passes before it is said: this really is the cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from game.engine import PILES, STOCK

from ..encoding import RUN, after, cards_by_pile, replay
from ..kernels.labels import Labellings
from ..proving.marks import Pins
from .flaws import Cause
from .remedies import Choice, Ending

# A smaller loss cannot be told from the error of the estimates, and neither can its cause.
LEAST_LOSS = 0.01
# Of the loss, what must be due to the covered cards that are named, and not to those above them.
_OWN_SHARE = 1 / 3


class Candidate(NamedTuple):
    """Something that might be to blame, and how it would be put right."""

    cause: Cause
    holds: Callable[[Ending], bool]  # what the cause says, asked of any move
    covers: range = range(0)  # the depths of the cards that the parked one is blamed for covering
    jobs: Pins | None = None  # that the better move is praised for keeping open
    only_way: bool = True  # and whether it is said to depend on them
    spoils: int | None = None  # the pile that is said to be a worse place for the cause's `coming`


class CauseCheck:
    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.planner, self.model = choice.planner, choice.model

    def is_worthwhile(self) -> bool:
        """Whether there is a loss to explain, and the better move wins most of it back."""
        choice = self.choice
        if len(choice.better.table) < len(choice.worse.table):
            return False  # a pile play, with no place found for the turned card after it
        is_real = choice.loss >= LEAST_LOSS or not choice.chance
        return is_real and choice.wins_back_most(choice.chances[choice.better.moves[0]])

    def is_cause(self, candidate: Candidate) -> bool:
        """True of the move played, false of the better one, and what the loss comes from."""
        choice = self.choice
        if not candidate.holds(choice.worse) or candidate.holds(choice.better):
            return False
        if candidate.covers:
            return self._uncovering_mends(candidate.covers)
        if candidate.jobs and not self._jobs_mend(candidate.jobs, candidate.only_way):
            return False
        if (pile := candidate.spoils) is not None and not all(
            self._room_mends(pile, rank) for rank in candidate.cause.coming
        ):
            return False
        # What a move that is just as good also does cannot be what did the harm.
        return not any(map(candidate.holds, choice.other_good_places()))

    def _uncovering_mends(self, depths: range) -> bool:
        beneath = self._chance_if_parked_at(depths.start)
        return (
            self.choice.wins_back_most(beneath)
            and beneath - self._chance_if_parked_at(depths.stop) > _OWN_SHARE * self.choice.loss
        )

    def _chance_if_parked_at(self, depth: int) -> float:
        """Of the same moves in a deal that had put the turned card at this depth of its pile."""
        view, worse = self.choice.view, self.choice.worse
        assert worse.pile is not None
        cards = cards_by_pile(worse.table)[worse.pile][depth:]
        if len(cards) == 1:
            return self.choice.chance
        seen = list(view.seen)
        for giver, taker in pairwise([cards[-1], *cards]):
            seen[taker] = view.seen[giver]
        history, _ = replay(replace(view, seen="".join(seen), moves=view.moves + worse.moves))
        return self.choice.chance_after(history)

    def _room_mends(self, pile: int, rank: str) -> bool:
        """Parked on this pile next, such a card does better by most of the loss."""
        choice, chances = self.choice, []
        for end in (choice.better, choice.worse):
            parked = after(end.table, STOCK + PILES[pile], rank)
            estimate = self.planner.outlook((*choice.history, end.table, parked), None)
            chances.append(self.model.chance(estimate, len(parked), peeking=False))
        return choice.wins_back_most(choice.chance + chances[0] - chances[1])

    def _jobs_mend(self, jobs: Pins, only_way: bool) -> bool:
        """The better move wins the loss back with these jobs, and does not without them."""
        plans = self._plans
        kept = (plans[:, list(jobs)] // RUN + 1 == list(jobs.values())).all(axis=1)
        mends = self.choice.wins_back_most
        return mends(self._chance_by(plans[kept])) and not (
            only_way and mends(self._chance_by(plans[~kept]))
        )

    @cached_property
    def _plans(self) -> Labellings:
        """For the better move, best first. Those of the move played are tried on it as well."""
        choice = self.choice
        theirs = self.planner.pool_during(choice.history, choice.worse.table).labellings
        return self.planner.plans_with((*choice.history, choice.better.table), theirs)

    def _chance_by(self, plans: Labellings) -> float:
        """The better move's chance, if only these plans were open to it."""
        if not len(plans):
            return 0.0
        table = self.choice.better.table
        by_these, by_any = (
            self.model.chance(self.planner.outlook_by(table, each), len(table), peeking=False)
            for each in (plans, self._plans)
        )
        return by_these / by_any * self.choice.chances[self.choice.better.moves[0]]
