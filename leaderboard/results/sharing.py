"""A result as it is sent to a friend.

Its picture is made of counts alone. Anything by turn or by foundation would tell of the stock.
"""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts import branding
from game.engine import PILES, STOCK, Position, Status
from game.models import Game
from game.wording import formats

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
        won = ngettext("Won with {count} point", "Won with {count} points", game.score)
        score = "🏆 " + won.format(count=game.score)
    else:
        points = ngettext("{count} point", "{count} points", game.score)
        score = DOT.join([outcome(game), points.format(count=game.score)])
    lines = [
        # Translators: the first line of a shared result, as in "Calculation, Daily #12".
        _("{site}, {deal}").format(site=branding.name_for_strangers(), deal=game.deal),
        DOT.join([score, *terms(game)]),
    ]
    lines += Picture.of(game.position).lines()
    if streak > 1:
        days = ngettext("{count}-day streak", "{count}-day streak", streak)
        lines.append("🔥 " + days.format(count=formats.number(streak)))
    # Translators: a player says this to a friend. A link follows.
    return "\n".join([*lines, _("Same cards, your turn:"), link])


def outcome(game: Game) -> str:
    if game.status == Status.WON:
        return _("All 52 cards home")
    home = ngettext("{count} of 52 cards home", "{count} of 52 cards home", game.home)
    return home.format(count=game.home)


def terms(game: Game) -> list[str]:
    """What a friend should know before they measure themselves against it."""
    facts = []
    if hints := game.hint_count:
        facts.append(ngettext("{count} hint", "{count} hints", hints).format(count=hints))
    if game.by_bot:
        facts.append(_("bot"))
    if game.rules.coach:
        # Translators: a label on a result: how the game was played.
        facts.append(_("with the coach"))
    elif game.is_second_try:
        facts.append(pgettext("kind of game", "second try"))
    elif game.stock_seen:
        # Translators: a label on a result: its player already knew the order of the cards.
        facts.append(_("after seeing the stock"))
    elif not game.counts:
        facts.append(_("unranked"))
    return facts
