"""A player's latest steps, laid out for an SVG among the bots' fixed ratings."""

from dataclasses import dataclass

from accounts.models import User
from game.models import Deal

from .scale import ANCHORS, NEWCOMER
from .shown import whole

STEPS_DRAWN, STEPS_LISTED = 90, 3
# The plot's edges, in the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 46, 302, 6, 140
MARGIN = 100


@dataclass(frozen=True)
class Change:
    deal: Deal
    by: int


@dataclass(frozen=True)
class History:
    changes: list[Change]  # oldest first
    # Points of a polyline, and of the polygon that is one deviation to either side of it.
    line: str
    band: str
    gridlines: list[tuple[str, int, float]]  # a bot's name, its rating and its height

    @property
    def latest(self) -> list[Change]:
        return self.changes[::-1][:STEPS_LISTED]


def history_of(player: User) -> History | None:
    newest = player.rating_steps.select_related("rated__deal__daily").order_by("-rated_id")
    steps = list(newest[: STEPS_DRAWN + 1])[::-1]
    if not steps:
        return None
    skills = [steps.pop(0).skill if len(steps) > STEPS_DRAWN else NEWCOMER]
    skills += [step.skill for step in steps]
    reach = [*ANCHORS.values(), *(skill.rating for skill in skills)]
    low, high = min(reach) - MARGIN, max(reach) + MARGIN

    def y_of(rating: float) -> float:
        return round(
            BOTTOM - (BOTTOM - TOP) * (min(max(rating, low), high) - low) / (high - low), 1
        )

    def points(side: int) -> list[str]:
        return [
            f"{LEFT + (RIGHT - LEFT) * index / len(steps):.1f},{y_of(rating + side * deviation)}"
            for index, (rating, deviation) in enumerate(skills)
        ]

    return History(
        changes=[
            Change(step.rated.deal, whole(step.rating) - whole(before.rating))
            for before, step in zip(skills, steps, strict=False)
        ],
        line=" ".join(points(0)),
        band=" ".join(points(1) + points(-1)[::-1]),
        gridlines=[(key.title(), anchor, y_of(anchor)) for key, anchor in ANCHORS.items()],
    )
