"""How closely one game keeps to another of the same deal."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from .cards import PILES
from .moves import STOCK

COPIED_CARDS = 44
# Among a deal's lines, that of someone who always taps the starred chip.
STARS = "stars"


class Copy(NamedTuple):
    line: str
    cards: int


def places(deal: str, moves: Iterable[str]) -> list[str]:
    """Where each stock card went: its foundation, or the card under it, so piles can be swapped.

    The moves are legal card moves, with no undo among them.

    >>> places("4972", ["s2", "sa", "sa", "sd"])
    ['s2', 'on ', 'on 9', 'on ']
    """
    piles = dict.fromkeys(PILES, "")
    found: list[str] = []
    for move in moves:
        source, target = move[0], move[1]
        if source != STOCK:
            piles[source] = piles[source][:-1]
        elif target in piles:
            under = piles[target][-1:]
            piles[target] += deal[len(found)]
            found.append("on " + under)
        else:
            found.append(move)
    return found


def cards_alike(game: Sequence[str], line: Sequence[str], left_out: Collection[int] = ()) -> int:
    """Of two lists of `places`. `left_out` has stock cards, from 0."""
    pairs = enumerate(zip(game, line, strict=False))
    return sum(ours == theirs for card, (ours, theirs) in pairs if card not in left_out)


def likeness(
    deal: str, moves: Iterable[str], lines: Mapping[str, str], hinted: Collection[int] = ()
) -> dict[str, int]:
    """For each line, the cards placed as it does without a hint. Spaces part a line's moves."""
    game = places(deal, moves)
    return {
        name: cards_alike(game, places(deal, line.split()), hinted) for name, line in lines.items()
    }


def copied(alike: Mapping[str, int]) -> Copy | None:
    """The line that a game repeats, unless following the stars explains the game as well.

    >>> copied({"solver": 20, "points": 47, "stars": 18}), copied({"solver": 45, "stars": 48})
    (Copy(line='points', cards=47), None)
    """
    line, cards = max(alike.items(), key=lambda each: each[1])
    return Copy(line, cards) if cards >= COPIED_CARDS and cards > alike.get(STARS, 0) else None
