"""Facts as whole sentences, in the active language. Nothing is found out here.

Each module has a table from a fact's kind to its sentence: a message whose gaps are the fact's
details (see `names.fill`), or a function that chooses among such messages.
"""

from collections.abc import Mapping
from typing import Any

from . import causes, chip_hints, errors, file_errors, hints, locks, moves, partings, reviews
from .names import fill
from .sentences import Sentences, joined

SENTENCES: Sentences = {
    # English that was stored before facts were.
    "text": lambda fact: fact["text"],
    **causes.SENTENCES,
    **chip_hints.SENTENCES,
    **errors.SENTENCES,
    **file_errors.SENTENCES,
    **hints.SENTENCES,
    **locks.SENTENCES,
    **moves.SENTENCES,
    **partings.SENTENCES,
    **reviews.SENTENCES,
}


def say(*facts: Mapping[str, Any] | None) -> str:
    """
    >>> say({"kind": "text", "text": "One."}, None, {"kind": "text", "text": "Two."})
    'One. Two.'
    """
    return joined(*map(_sentence, filter(None, facts)))


def _sentence(fact: Mapping[str, Any]) -> str:
    sentence = SENTENCES[fact["kind"]]
    return sentence(fact) if callable(sentence) else fill(sentence, fact)
