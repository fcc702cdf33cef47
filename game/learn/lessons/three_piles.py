"""`benchmarks/players/three_piles.py` plays this lesson's rule."""

from django.utils.translation import gettext_lazy as _

from .scenes import scene
from .steps import Lesson, Step

_KEPT = _("Pile C is kept for kings, and that is no run.")

THREE_PILES = Lesson(
    _("Three piles"),
    # Translators: Expert is a level's name.
    summary=_("A rule for Expert deals."),
    # Translators: 9 or higher is a card's rank.
    rule=_("Park on a run if you can. Else take the star, saving empty piles for 9 or higher."),
    steps=(
        Step(
            _(
                "Expert has three piles. Always look for a run: gap 1 on the same mark. "
                "Park this 5."
            ),
            scene("2234", "J+2 9+4 Q+1 A+4 7+2 | T+3 5+4 2+4 Q+2 |", "5"),
            right="sa",
            praise=_("+2 needs the 5 just before the 7. A run costs no room."),
            wrong={
                "sb": _("Now the queen for +2 must also wait for +3. Look for a run."),
                "sc": _KEPT,
            },
        ),
        Step(
            _("Save an empty pile for a 9 or higher, which is harder to fit. Park this 6."),
            scene("2298", "7+3 7+2 5+4 | |", "6"),
            right="sa",
            praise=_("Pile B is still free for a card that goes home late."),
            wrong={
                "sb": _("This 6 fits on pile A. A later card may have no fit there."),
                "sc": _KEPT,
            },
        ),
        Step(
            _("A run counts on any pile. Park this jack."),
            scene("243J", "8+1 3+2 A+3 T+4 | T+3 5+4 Q+1 9+2 9+1 | K+1 K+2", "J"),
            right="sc",
            praise=_("+2 needs the jack just before the king. Later kings can safely cover it."),
            wrong={"sa sb": _("The gap is 1, but the marks differ, so that is no run.")},
        ),
        Step(
            _("Find the best place for this 2."),
            scene("3T68", "| A+4 7+2 |", "2"),
            right="sb",
            praise=_("There was no run, and a 2 is too low for the empty pile."),
            wrong={"sa": _("Save the empty pile for a 9 or higher."), "sc": _KEPT},
        ),
    ),
)
