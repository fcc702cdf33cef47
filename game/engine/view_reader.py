"""Read a view that came from outside, trusting none of it."""

from collections import Counter

from .cards import STOCK_CARDS
from .errors import IllegalMove, InvalidView, MalformedMove
from .facts import Fact
from .levels import Level
from .position import Position
from .view import View


def read_view(data: object) -> View:
    """The view that this JSON value describes, proved by replaying its moves."""
    if not isinstance(data, dict):
        raise InvalidView(Fact("view_shape"))
    level, seen, moves = data.get("level"), data.get("seen"), data.get("moves")
    peeked = data.get("next") or ""
    if level not in list(Level):
        raise InvalidView(Fact("view_level"))
    if not isinstance(seen, str) or not isinstance(peeked, str):
        raise InvalidView(Fact("view_ranks"))
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InvalidView(Fact("view_moves"))

    known = Counter(seen + peeked)
    if surplus := known - Counter(STOCK_CARDS):
        raise InvalidView(Fact("view_surplus", text=repr(min(surplus))))
    any_deal = seen + peeked + "".join((Counter(STOCK_CARDS) - known).elements())
    try:
        view = Position.start(any_deal, Level(str(level))).play_all(moves).view()
    except (IllegalMove, MalformedMove) as error:
        raise InvalidView(Fact("view_unplayable"), *error.args) from error
    for name, value in view.to_json().items():
        if data.get(name) != value:
            raise InvalidView(Fact("view_inconsistent", field=name))
    return view
