"""Why one move is worse than another: something true of the one, and false of the other."""

from game.engine import Marks, View, read_marks

from .contrast_facts import Fact, Flaw

__all__ = ["Fact", "Flaw", "contrast"]


def contrast(view: View, played: str, better: str, marks: Marks | None = None) -> Fact | None:
    """The plainest flaw of `played` that `better` lacks, or None if there is none to name.

    It takes the caller's word for which move is better. `ValueError` unless both are card moves
    of the view, and the marks are shaped like its piles. The work is bounded in steps, not time.
    """
    # This loads numba, which a page that only words stored facts should be spared.
    from .contrast_flaws import Comparison

    for move in (played, better):
        if move not in view.card_moves:
            raise ValueError(f"{move!r} is not a card move here.")
    if marks is not None:
        marks = read_marks([list(row) for row in marks], view.piles)
    return None if played == better else Comparison(view, played, better, marks).plainest()
