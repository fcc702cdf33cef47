"""Read a view that came from outside, trusting none of it."""

from collections import Counter

from .cards import STOCK_CARDS
from .errors import IllegalMove, InvalidView, MalformedMove
from .position import Position
from .view import Level, View


def read_view(data: object) -> View:
    """The view that this JSON value describes, proved by replaying its moves."""
    if not isinstance(data, dict):
        raise InvalidView("A view is a JSON object.")
    level, seen, moves = data.get("level"), data.get("seen"), data.get("moves")
    peeked = data.get("next") or ""
    if level not in list(Level):
        raise InvalidView(f'"level" must be {Level.in_words()}.')
    if not isinstance(seen, str) or not isinstance(peeked, str):
        raise InvalidView('"seen" and "next" must be ranks in a string.')
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InvalidView('"moves" must be a list of moves.')

    known = Counter(seen + peeked)
    if surplus := known - Counter(STOCK_CARDS):
        raise InvalidView(f"The stock does not hold that many of {min(surplus)!r}.")
    any_deal = seen + peeked + "".join((Counter(STOCK_CARDS) - known).elements())
    try:
        view = Position.start(any_deal, Level(str(level))).play_all(moves).view()
    except (IllegalMove, MalformedMove) as error:
        raise InvalidView(f'"moves" cannot be played: {error}') from error
    for name, value in view.to_json().items():
        if data.get(name) != value:
            raise InvalidView(f'"{name}" does not follow from "seen" and "moves".')
    return view
