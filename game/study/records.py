"""A game as a short text, and back through the engine. See docs/programming/commands.md.

Programs read records and what is said of them, so both are in English.
"""

import re
import textwrap
import unicodedata
from typing import NamedTuple

from accounts.languages import in_english

from ..engine import IllegalMove, InvalidDeal, Level, MalformedMove, Position, Status, parse_deal
from ..models import EXPIRE, Game
from ..text_files import content_lines, looks_like_deal
from ..wording import say
from ..wording.errors import level_names

_LABEL = re.compile(r"""\W*(deal|level|hints|moves)\b["']?\s*([:=,;|]?)(.*)""")
_SEPARATORS = re.compile(r"""[\s,;|"'\[\]\u2018\u2019\u201c\u201d\ufeff\u200b]+""")


class InvalidRecord(ValueError):
    """The text is not a record. The message names the line."""


class Word(NamedTuple):
    line: int
    text: str


class Record(NamedTuple):
    start: Position
    hints: int
    moves: list[Word]


class BadMove(ValueError):
    def __init__(self, number: int, word: Word, reason: str) -> None:
        super().__init__(reason)
        self.number, self.word = number, word


def write_record(game: Game) -> str:
    with in_english():
        # On one line, so that nothing in a name can leave the comment.
        deal, name = str(game.deal), " ".join(game.player_name.split())
    moves = [*game.moves, *([EXPIRE] if game.status == Status.EXPIRED else [])]
    lines = [
        f"# Calculation {deal}, played by {name}",
        f"# {game.status.capitalize()} with {game.score} points",
        *([f"# Tried again after move {len(game.opening)}"] if game.opening else []),
        f"level: {game.deal.level}",
        f"deal: {game.deal.cards}",
        f"hints: {game.hint_count}",
        "moves:",
        *textwrap.wrap(" ".join(moves), 60),
        *(_mark_line(*change) for change in game.mark_log),
    ]
    return "\n".join(lines) + "\n"


def _mark_line(made: int, card: int, mark: int | None) -> str:
    """A comment, which readers that know nothing of marks pass over."""
    return f"# mark: after move {made}, card {card + 1}, {f'+{mark}' if mark else 'none'}"


def read_record(data: bytes) -> Record:
    with in_english():
        return _record(_fields(data))


def _record(fields: dict[str, list[Word]]) -> Record:
    if not fields.get("deal"):
        raise InvalidRecord("The record has no deal. Write deal: and then the 48 stock cards.")
    if "moves" not in fields:
        raise InvalidRecord("The record has no moves. Write moves: and then the moves.")
    try:
        deal = parse_deal(" ".join(word.text for word in fields["deal"]))
    except InvalidDeal as error:
        raise InvalidRecord(f"line {fields['deal'][0].line}: {say(*error.args)}") from error
    level = _setting(fields.get("level"), "|".join(Level), f"the level is {level_names()}")
    hints = _setting(fields.get("hints"), "[0-9]{1,4}", "hints is a whole number")
    start = Position.start(deal, Level(level or Level.CLASSIC))
    return Record(start, int(hints or 0), fields["moves"])


def play_record(record: Record) -> Position:
    """The last position, or `BadMove` for the first move that the engine refuses."""
    position = record.start
    for number, word in enumerate(record.moves, start=1):
        try:
            position = position.expire() if word.text == EXPIRE else position.play(word.text)
        except (IllegalMove, MalformedMove) as error:
            with in_english():
                raise BadMove(number, word, say(*error.args)) from error
    return position


def _fields(data: bytes) -> dict[str, list[Word]]:
    """The words behind each label, up to the next label. What precedes them all is a title."""
    fields: dict[str, list[Word]] = {}
    label = ""
    for line, written in content_lines(data):
        text = unicodedata.normalize("NFKC", written).lower()
        labelled = _LABEL.match(text)
        if labelled and (fields or not _is_title(*labelled.groups())):
            label, _, text = labelled.groups()
            if label in fields:
                raise InvalidRecord(f"line {line}: a second {label}. A record holds one game.")
            fields[label] = []
        elif not fields and looks_like_deal(text):
            # The shortest record: a deal as `solve` takes it, and the moves below.
            fields["deal"], label = _words(line, text), "moves"
            continue
        if label:
            fields.setdefault(label, []).extend(_words(line, text))
    return fields


def _is_title(label: str, separator: str, rest: str) -> bool:
    """Tell "Deal of the day" from a label that lacks its colon."""
    is_value = looks_like_deal(rest) if label == "deal" else len(rest.split()) == 1
    return bool(rest and not separator and not is_value)


def _words(line: int, text: str) -> list[Word]:
    return [Word(line, word) for word in _SEPARATORS.split(text) if word]


def _setting(words: list[Word] | None, pattern: str, rule: str) -> str:
    if not words:
        return ""
    text = " ".join(word.text for word in words)
    if not re.fullmatch(pattern, text):
        raise InvalidRecord(f"line {words[0].line}: {rule}, not {text[:20]!r}")
    return text
