"""What the engine refuses. An error's `args` are facts, for `game.wording.say`."""


class MalformedMove(ValueError):
    """The text is not a move in any position."""


class IllegalMove(ValueError):
    """The move is well written, but the rules forbid it here."""


class InvalidDeal(ValueError):
    """The cards are not the 48 of a stock."""


class InvalidView(ValueError):
    """No game could have shown this view."""


class InvalidMarks(ValueError):
    """The marks, or the card that one is for, do not fit the piles."""
