"""A review is stored as facts, and put into words when it is read."""

from typing import Any

from ..advisor.judging import Better
from ..engine import Fact
from ..wording import say
from .habits import ranked

Findings = dict[str, Any]


def with_words(findings: Findings) -> Findings:
    lock, bonuses = findings["lock"], findings["points_left"]
    return findings | {
        "moves": list(map(_move_with_words, findings["moves"])),
        "lock": lock and _worded(lock, reason=Fact("lock", **lock)),
        "habit": next((theme.value for theme, _ in ranked([findings["themes"]])), None),
        "points_left": [_worded(each, reason=Fact("missed_bonus", **each)) for each in bonuses],
    }


def _move_with_words(move: dict[str, Any]) -> dict[str, Any]:
    advice = move["advice"] and Better.from_json(move["advice"])
    cause = advice and advice.cause
    return _worded(
        move | {"cards": list(map(list, cause.cards)) if cause else []},
        better=advice and Fact("move", move=advice.move, rank=advice.rank),
        reason=advice and advice.reason,
        harm=cause.harm if cause else None,
    )


def _worded(part: dict[str, Any], **facts: Fact | None) -> dict[str, Any]:
    """A fact that is stored under a sentence's name stands before one that is worked out."""
    return part | {name: say(part.get(name, fact)) for name, fact in facts.items()}
