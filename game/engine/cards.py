"""Ranks and the order in which each foundation takes them. Suits play no part."""

RANKS = "A23456789TJQK"
# Every pile that the notation can name. `Level.piles` says which of them are on the table.
PILES = "abcd"
FOUNDATIONS = "1234"
FOUNDATION_NAMES = ("ones", "twos", "threes", "fours")

SEQUENCES = tuple(
    "".join(RANKS[(step * height - 1) % 13] for height in range(1, 14)) for step in (1, 2, 3, 4)
)
STOCK_CARDS = "".join(sequence[1:] for sequence in SEQUENCES)
STOCK_SIZE = len(STOCK_CARDS)

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_WORDS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}


def rank_label(rank: str) -> str:
    """The rank as printed on a card.

    >>> rank_label("T"), rank_label("Q")
    ('10', 'Q')
    """
    return "10" if rank == "T" else rank


def rank_name(rank: str) -> str:
    """The rank as said in a sentence.

    >>> rank_name("Q"), rank_name("7")
    ('queen', '7')
    """
    return _WORDS.get(rank, rank)


def a_rank(rank: str) -> str:
    """The rank's name behind its article.

    >>> a_rank("8"), a_rank("K")
    ('an 8', 'a king')
    """
    return f"{'an' if rank in 'A8' else 'a'} {rank_name(rank)}"


def counted(count: int, rank: str) -> str:
    """So many cards of a rank.

    >>> counted(0, "A"), counted(1, "A"), counted(5, "7")
    ('no aces', 'one ace', 'five 7s')
    """
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {rank_name(rank)}{'s' * (count != 1)}"
