"""A hint for a table that draws chips: it goes by the star or Home, or says why not."""

from collections.abc import Callable, Mapping

from game.engine import Fact, View
from game.engine.chips import is_reserved

from .causes import LEAST_LOSS
from .flaws import Cause
from .readings import Reading

# Among slim chances, a small loss is still a large share.
_SAME_SHARE = 0.9
_PLAIN = ("king_at_bottom", "king_on_kings", "starts_pile")


def with_the_table(view: View, reading: Reading, move: str, mark: int | None, reason: Fact) -> Fact:
    """For the move that the table points to. `reason` is what a bare table would be told."""
    if not (chip := reading.chip_for(move)):
        return reason
    park = {"rank": view.turned, "pile": chip.pile, "foundation": (mark or chip.mark) - 1}
    if mark != chip.mark:
        return Fact("other_mark", **park, chip_foundation=chip.mark - 1)
    if is_reserved(view, chip.pile):
        return Fact("only_kings_pile", **park)
    if reason["kind"] in _PLAIN:
        return reason
    if sum(map(bool, reading.chips)) == 1:
        return Fact("only_fit", **park)
    return Fact("starred", **park, gap=chip.gap, cards=reason["cards"])


def against_the_table(
    view: View,
    reading: Reading,
    move: str,
    mark: int | None,
    chances: Mapping[str, float],
    flaw_of: Callable[[str], Cause | None],
) -> Fact:
    """For another place for the turned card. `flaw_of` sets a move against the advised one."""
    assert reading.move
    told = {"move": move, "rank": view.turned, "mark": mark, "shown": reading.move}
    own, shown = chances[move], chances[reading.move]
    if own - shown < LEAST_LOSS and shown >= _SAME_SHARE * own:
        chip, star = reading.chip_for(move), reading.chip_for(reading.move)
        if chip and star and (chip.mark, chip.gap) == (mark, star.gap) and chip.gap is not None:
            return Fact("same_gap", **told, gap=chip.gap)
        if reading.home and mark not in (None, reading.home):
            return Fact("home_can_wait", **told, foundation=reading.home - 1)
        return Fact("as_good", **told)
    if cause := flaw_of(reading.move):
        # The turned card is drawn where it lies, and not where the table would have put it.
        cards = tuple(card for card in cause.cards if card[1] < len(view.piles[card[0]]))
        return Fact("table_errs", **told, cause=cause.to_json(), cards=cards)
    return Fact("wins_more", **told)
