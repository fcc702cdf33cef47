"""A result as it is sent to a friend.

Its picture is made of counts alone. Anything by turn or by foundation would tell of the stock.
"""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import branding
from game.engine import PILES, STOCK, Position, Status
from game.models import Game

DOT = " \N{MIDDLE DOT} "
# For two cards, and for an odd one.
STRAIGHT_HOME, STUCK = "🟨🟡", "⬜⚪"
BY_PILE = ("🟩🟢", "🟦🔵", "🟪🟣", "🟧🟠")


class Bar(NamedTuple):
    home: int
    stuck: int


class Picture(NamedTuple):
    """Where the turned cards went."""

    straight_home: int
    piles: tuple[Bar, ...]

    @classmethod
    def of(cls, position: Position) -> "Picture":
        parked = Counter(move[1] for move in position.moves if move[0] == STOCK)
        piles = zip(PILES, map(len, position.layout.piles), strict=False)
        bars = tuple(Bar(parked[name] - stuck, stuck) for name, stuck in piles)
        return cls(position.score().direct, bars)

    def lines(self) -> list[str]:
        """
        >>> Picture(5, (Bar(4, 0), Bar(1, 2), Bar(0, 0))).lines()
        ['🟨🟨🟡', '🟩🟩', '🔵⬜']
        """
        piles = zip(self.piles, BY_PILE, strict=False)
        bars = [_row(bar.home, signs) + _row(bar.stuck, STUCK) for bar, signs in piles]
        return [row for row in (_row(self.straight_home, STRAIGHT_HOME), *bars) if row]


def _row(cards: int, signs: str) -> str:
    return signs[0] * (cards // 2) + signs[1] * (cards % 2)


def share_text(game: Game, link: str, streak: int = 0) -> str:
    if game.status == Status.WON:
        score = "🏆 " + _("Won with %(score)d points") % {"score": game.score}
    else:
        score = DOT.join([outcome(game), _("%(score)d points") % {"score": game.score}])
    lines = [
        _("%(site)s, %(deal)s") % {"site": branding.name_for_strangers(), "deal": game.deal},
        DOT.join([score, *terms(game)]),
    ]
    lines += Picture.of(game.position).lines()
    if streak > 1:
        lines.append("🔥 " + _("%(days)s-day streak") % {"days": f"{streak:,}"})
    return "\n".join([*lines, _("Same cards, your turn:"), link])


def outcome(game: Game) -> str:
    if game.status == Status.WON:
        return _("All 52 cards home")
    return _("%(home)d of 52 cards home") % {"home": game.home}


def terms(game: Game) -> list[str]:
    """What a friend should know before they measure themselves against it."""
    facts = []
    if hints := game.hint_count:
        facts.append(ngettext("%(hints)d hint", "%(hints)d hints", hints) % {"hints": hints})
    if game.by_bot:
        facts.append(_("bot"))
    if game.rules.coach:
        facts.append(_("with the coach"))
    elif game.is_second_try:
        facts.append(_("second try"))
    elif game.stock_seen:
        facts.append(_("after seeing the stock"))
    elif not game.counts:
        facts.append(_("unranked"))
    return facts
