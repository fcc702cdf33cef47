"""What each deal did to a player's rating, and why."""

from dataclasses import dataclass
from datetime import date, timedelta

from accounts.models import User
from game.models import Deal

from .public import whole
from .scale import NEWCOMER, Skill, expected_score


@dataclass(frozen=True)
class Change:
    deal: Deal
    score: int
    expected: int
    before: Skill
    after: Skill

    @property
    def day(self) -> date:
        """A daily's date, or the last of a weekly tournament's: deals are rated as they close."""
        assert self.deal.public_at
        return (self.deal.public_at - timedelta(days=1)).date()

    @property
    def rating(self) -> int:
        return whole(self.after.rating)

    @property
    def by(self) -> int:
        return self.rating - whole(self.before.rating)


def changes_of(player: User, first: int = 0, count: int | None = None) -> list[Change]:
    """The newest first."""
    newest = player.rating_steps.select_related("rated__deal__daily").order_by("-rated_id")
    # One more, which says where the oldest of them started.
    steps = list(newest[first : None if count is None else first + count + 1])
    earlier = [*(step.skill for step in steps[1:]), NEWCOMER]
    return [
        Change(
            step.rated.deal,
            step.score,
            round(expected_score(before, step.rated.bar)),
            before,
            step.skill,
        )
        for step, before in zip(steps[:count], earlier, strict=False)
    ]
