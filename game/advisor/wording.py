"""Small parts of sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

from game.engine import PILES, STOCK
from game.engine.cards import FOUNDATIONS, a_rank, counted, rank_name

MOST_WORDS = 19  # in a reason

_ORDINALS = (
    "next", "second", "third", "fourth", "fifth", "sixth",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
)  # fmt: skip


def listed(items: Sequence[str]) -> str:
    """Join as a sentence does.

    >>> listed(["7"]), listed(["7", "10", "king"])
    ('7', '7, 10 and king')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def pile_name(pile: int) -> str:
    return f"pile {PILES[pile].upper()}"


def card_on(rank: str, pile: int) -> str:
    return f"the {rank_name(rank)} on {pile_name(pile)}"


def ranks_in_words(ranks: Iterable[str]) -> str:
    """Each rank once, in the plural if it comes again.

    >>> ranks_in_words("7K7T")
    '7s, king and 10'
    """
    return listed([rank_name(rank) + "s" * (count > 1) for rank, count in Counter(ranks).items()])


def foundation_name(foundation: int) -> str:
    return f"+{FOUNDATIONS[foundation]}"


def in_line(distance: int, foundation: int) -> str:
    """Where a card stands in a foundation's order. Digits would read as ranks.

    >>> in_line(0, 2), in_line(2, 0)
    ('next in line for +3', 'third in line for +1')
    """
    return f"{_ORDINALS[distance]} in line for {foundation_name(foundation)}"


def move_in_words(rank: str, move: str) -> str:
    """An instruction.

    >>> move_in_words("Q", "sb"), move_in_words("T", "c2")
    ('put the queen on pile B', 'play the 10 from pile C to +2')
    """
    source, target = move[0], move[1]
    if target in PILES:
        return f"put {card_on(rank, PILES.index(target))}"
    origin = "" if source == STOCK else f" from {pile_name(PILES.index(source))}"
    return f"play the {rank_name(rank)}{origin} to {foundation_name(FOUNDATIONS.index(target))}"


def why_locked(blamed: dict[int, str]) -> str:
    """`blamed` has each pile's cards to blame, from the top down. They need not touch.

    >>> why_locked({1: "7T"})
    'The 7 on pile B waits for the 10 under it.'
    >>> why_locked({0: "7755"})
    'Of two 7s on pile A, one must wait for a 5 under it.'
    >>> why_locked({0: "74", 3: "K9"})
    'The 7 and 4 on pile A and the king and 9 on pile D wait for each other.'
    """
    (pile, ranks), *others = blamed.items()
    upper, lower = ranks[0], ranks.lstrip(ranks[0])
    if not others and len(set(lower)) == 1:
        covered = f"the {rank_name(lower)}" if len(lower) == 1 else a_rank(lower[0])
        if ranks.count(upper) == 1:
            return f"The {rank_name(upper)} on {pile_name(pile)} waits for {covered} under it."
        uppers = counted(ranks.count(upper), upper)
        return f"Of {uppers} on {pile_name(pile)}, one must wait for {covered} under it."

    named = " and the ".join(
        f"{ranks_in_words(ranks)} on {pile_name(pile)}" for pile, ranks in blamed.items()
    )
    where = listed([pile_name(pile) for pile in blamed]) if len(blamed) < 4 else "all four piles"
    wordings = (
        f"The {named} wait for each other, whichever foundations they go to.",
        f"The {named} wait for each other.",
        f"These cards on {where} wait for each other, whichever foundations they go to.",
        f"These cards on {where} wait for each other.",
    )
    return next(words for words in wordings if len(words.split()) <= MOST_WORDS)
