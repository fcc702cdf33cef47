"""A deal is the 48 stock ranks, first turned first."""

import random
import re
import unicodedata
from collections import Counter

from .cards import RANKS, STOCK_CARDS, STOCK_SIZE
from .errors import InvalidDeal
from .facts import Fact

_SORTED_STOCK = sorted(STOCK_CARDS)

# Quotes and brackets come with spreadsheets and pasted lists; U+FE0E/F follow emoji suits.
_FILLER = re.compile(r"""[\s,;|"'\[\]\u2018\u2019\u201c\u201d\ufe0e\ufe0f\ufeff\u200b]+""")
_TOKEN = re.compile(
    rf"(?P<rank>10|[{RANKS}])|(?P<suit>[CDHS\u2660-\u2667])|(?P<stray>1\d?|#.{{,12}}|.)"
)


def shuffled_deal(rng: random.Random | None = None) -> str:
    """A random deal, from the operating system's randomness unless `rng` is given."""
    return "".join((rng or random.SystemRandom()).sample(STOCK_CARDS, STOCK_SIZE))


def check_deal(deal: str) -> str:
    """Return a deal in strict notation unchanged, or raise `InvalidDeal` with what is wrong."""
    if sorted(deal) == _SORTED_STOCK:
        return deal
    if strays := [card for card in deal if card not in RANKS]:
        raise InvalidDeal(Fact("not_a_card", text=repr(strays[0])))
    held, wanted = Counter(deal), Counter(STOCK_CARDS)
    if held == Counter(RANKS * 4):
        raise InvalidDeal(Fact("whole_pack"))
    wrong = [rank for rank in RANKS if held[rank] != wanted[rank]]
    wrong.sort(key=lambda rank: held[rank] < wanted[rank])
    counts = {rank: held[rank] for rank in wrong}
    if len(deal) == STOCK_SIZE:
        raise InvalidDeal(Fact("wrong_counts", counts=counts))
    raise InvalidDeal(Fact("wrong_size", size=len(deal), counts=counts if len(wrong) <= 4 else {}))


def parse_deal(text: str) -> str:
    """Read a deal as people write it: any case, `10` or `T`, any separators, suits or none.

    >>> parse_deal("2s, 3h, 4 5 6 7 8 9 10 j q k; 468tqa3579jk 69Q258JA47TK 8Q37J26TA59K")[:12]
    '23456789TJQK'
    >>> parse_deal("23456787TJQK468TQA3579JK69Q258JA47TK8Q37J26TA59K")
    Traceback (most recent call last):
    game.engine.errors.InvalidDeal: {'kind': 'wrong_counts', 'counts': {'7': 5, '9': 3}}
    """
    ranks, _, strays = split_cards(text)
    if strays:
        is_number, text = strays[0].isdigit(), repr(strays[0])
        raise InvalidDeal(Fact("number_for_letter" if is_number else "not_a_card", text=text))
    return check_deal(ranks)


def split_cards(text: str) -> tuple[str, str, list[str]]:
    """Sort loose writing into its ranks, its suits and whatever is neither."""
    found: dict[str | None, list[str]] = {"rank": [], "suit": [], "stray": []}
    for word in _FILLER.split(unicodedata.normalize("NFKC", text).upper()):
        for token in _TOKEN.finditer(word):
            found[token.lastgroup].append(token.group())
    return "".join(found["rank"]).replace("10", "T"), "".join(found["suit"]), found["stray"]
