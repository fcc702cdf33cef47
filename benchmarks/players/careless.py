"""A chips model whose slips do not spare the kings' pile."""

import random
from collections.abc import Sequence

from game.engine import View
from game.engine.chips import Chip, Pick, nearest


def careless(share: float, rng: random.Random) -> Pick:
    """The starred chip, but so often any chip at all, for a king too."""

    def pick(view: View, chips: Sequence[Chip | None]) -> Chip | None:
        shown = list(filter(None, chips))
        return rng.choice(shown) if shown and rng.random() < share else nearest(view, chips)

    return pick
