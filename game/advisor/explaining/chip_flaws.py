"""What might be wrong with a parking move, as its chip shows it."""

from collections.abc import Callable, Iterator

from game.engine.chips import Chip, is_reserved
from game.themes import Theme

from .causes import Candidate
from .flaws import Cause, Flaw
from .readings import Reading
from .remedies import Choice, Ending

# A gap this much wider is plain to see. One that is less so comes after the sharper reasons.
_MUCH_WIDER = 2


class ChipFlaws:
    def __init__(
        self, choice: Choice, reading: Reading | None, cause: Callable[..., Cause]
    ) -> None:
        """`cause` makes one from a flaw, a theme, the cards to draw and any details."""
        self.choice, self.cause = choice, cause
        self.chips = reading.chips if reading else []

    def shows_no_fit(self, end: Ending) -> bool:
        return self._is_read(end) and not self.fits(end)

    def fits(self, end: Ending) -> bool:
        """Whether its pile has a chip, which also makes any change of marks that it needs."""
        return self._chip(end) is not None

    def no_fit(self) -> Iterator[Candidate]:
        if self.shows_no_fit(self.choice.worse) and len(self.choice.better.moves) == 1:
            theme = Theme.KINGS if self.choice.view.turned == "K" else Theme.ACROSS
            yield Candidate(self._blaming_the_pile(Flaw.NO_FIT, theme), self.shows_no_fit)

    def much_wider_gap(self) -> Iterator[Candidate]:
        return self.wider_gap(_MUCH_WIDER)

    def wider_gap(self, least: int = 1) -> Iterator[Candidate]:
        wide, narrow = self._gap(self.choice.worse), self._gap(self.choice.better)
        if wide is None or narrow is None or wide - narrow < least:
            return
        # One who spared the kings' pile knew that its gap was smaller.
        if not is_reserved(self.choice.view, self.choice.better.pile or 0):
            cause = self._blaming_the_pile(Flaw.WIDER_GAP, Theme.REVERSE, counts=(wide, narrow))
            yield Candidate(cause, lambda end: (self._gap(end) or 0) >= wide)

    def _is_read(self, end: Ending) -> bool:
        """After a pile play there would be other chips."""
        return bool(self.chips) and end.pile is not None and len(end.moves) == 1

    def _chip(self, end: Ending) -> Chip | None:
        return self.chips[end.pile or 0] if self._is_read(end) else None

    def _gap(self, end: Ending) -> int | None:
        return chip.gap if (chip := self._chip(end)) else None

    def _blaming_the_pile(self, flaw: Flaw, theme: Theme, **details: object) -> Cause:
        """It draws the turned card and the one that it covers."""
        pile, size = self.choice.worse.pile, len(self.choice.worse.covered)
        cards = [(pile, depth) for depth in range(size + 1)][-2:]
        return self.cause(flaw, theme, cards, **details)
