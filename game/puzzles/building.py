"""From a view and its moves' chances to a puzzle: its marks, its reasons and its first rating."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import advisor
from ..advisor import contrast
from ..advisor.explaining.flaws import METHOD, Cause, Contrast
from ..advisor.explaining.readings import Reading
from ..engine import PILES, Marks, View
from ..engine.marks import proves_free
from ..themes import Theme
from .answers import Answer, answers_of
from .marks import keeps_marks, rule_out
from .models import Puzzle

# Playing a card home and taking an empty pile look right. Where one of them is wrong, that is
# the idea, whatever is wrong with the other moves.
_TRAPS = (Theme.HOLDING, Theme.EMPTY_PILE)

# A first rating adds up what makes a puzzle hard to read. Tries then correct it.
_EASIEST = 550
_A_PARKED_CARD = 20
_NO_HELP_FROM_MARKS = 300
_A_MARK_MUST_CHANGE = 350
_A_CARD_IS_HELD_BACK = 150
_A_GUESS_FAILS = 200


def build(
    view: View,
    chances: Mapping[str, float],
    accepted: Sequence[str],
    marks: Marks,
    played: str = "",
    ask: Callable[..., Any] = operator.call,
) -> Puzzle:
    """Unsaved. `chances` has every card move, best first.

    Marks that are missing or clash give way to the advisor's, since chips need them all.
    A drill's theme is that of the move `played`.
    `ask(function, *arguments)` runs whatever needs the advisor.
    """
    refused = [move for move in chances if move not in accepted]
    shown = marks if proves_free(view.layout, marks) else ask(advisor.advise, view, marks).marks
    puzzle = Puzzle(
        position=view.to_json(),
        piles=len(view.piles),
        marks=[list(row) for row in shown],
        proof=Puzzle.Proof.ESTIMATE if any(map(chances.get, refused)) else Puzzle.Proof.LOCK,
        rating=_first_rating(view, shown, accepted, refused),
        played=played,
    )
    _explain(puzzle, chances, accepted, ask)
    return puzzle


def update_reasons(puzzle: Puzzle, ask: Callable[..., Any]) -> None:
    """Find a stored puzzle's reasons again if an older method found them. Its verdicts stay."""
    if all(each["fact"].get("method") == METHOD for each in puzzle.answers if each["fact"]):
        return
    answers = answers_of(puzzle)
    chances = {move: each.chance for move, each in answers.items()}
    _explain(puzzle, chances, [move for move, each in answers.items() if each.accepted], ask)
    Puzzle.objects.filter(pk=puzzle.pk).update(answers=puzzle.answers, theme=puzzle.theme)


def _explain(
    puzzle: Puzzle, chances: Mapping[str, float], accepted: Sequence[str], ask: Callable[..., Any]
) -> None:
    """Give it its answers and its theme. The reasons keep to the marks that it is shown with."""
    view, marks, played = puzzle.view, puzzle.pile_marks, puzzle.played

    def flaw_of(move: str, among: Sequence[str]) -> Cause | None:
        found: Contrast = ask(contrast, view, move, chances, marks, among)
        return found.cause

    refused = [move for move in chances if move not in accepted]
    flaws = {move: flaw_of(move, accepted) for move in refused}
    themes = Counter(cause.theme for cause in flaws.values() if cause)
    reading = Reading.of(view, marks)
    misled = flaws.get(reading.move or "") if reading else None
    if own := flaws.get(played):
        theme = own.theme
    elif not played and rule_out(view, marks, accepted):
        theme = Theme.REMARKING
    elif misled:
        theme = misled.theme
    else:
        commonest = max(themes, key=themes.__getitem__, default=Theme.JOBS)
        theme = next((each for each in _TRAPS if each in themes), commonest)
    # A right answer is set against the star or Home, or else the best move that misses the idea.
    telling = [move for move, cause in flaws.items() if cause and cause.theme is theme]
    compared = played or (misled.played if misled else (telling or refused)[0])
    causes = flaws | {move: flaw_of(compared, [move]) for move in accepted}
    puzzle.theme = theme.value
    puzzle.answers = [
        Answer(move, move in accepted, chance, causes[move]).to_json()
        for move, chance in chances.items()
    ]


def _first_rating(view: View, marks: Marks, accepted: Sequence[str], refused: list[str]) -> float:
    plausible = sum(keeps_marks(view, marks, move) for move in refused) / len(refused)
    could_play = any(move[1] not in PILES for move in refused)
    return (
        _EASIEST
        + _A_PARKED_CARD * sum(map(len, view.piles))
        + _NO_HELP_FROM_MARKS * plausible
        + _A_MARK_MUST_CHANGE * rule_out(view, marks, accepted)
        + _A_CARD_IS_HELD_BACK * (could_play and all(move[1] in PILES for move in accepted))
        + _A_GUESS_FAILS * (len(refused) / len(view.card_moves) - 0.5)
    )
