from django.utils.translation import gettext_lazy as _

from .scenes import scene
from .steps import Lesson, Step

_KEPT = _("Pile D is kept for kings, and that is no run.")

GAPS = Lesson(
    # Translators: a run is a card parked on the one that its foundation needs straight after it.
    # The gap is how far apart two cards come in their foundations' sequences.
    _("Runs and gaps"),
    summary=_("When the smallest gap is wrong."),
    rule=_("A run beats a smaller gap, because its cards go home one after the other."),
    steps=(
        Step(
            _("The star shows gap 0. Make a run instead: gap 1 on the same mark."),
            scene("346Q", "7+3 5+4 5+2 A+3 | J+2 5+3 | 3+2 3+4 2+3 A+2 7+1 |", "J"),
            right="sa",
            praise=_("+3 needs the jack just before the ace, so the ace loses no time."),
            wrong={
                "sb": _("Now the 5 for +3 must also wait for +4 to take this jack."),
                "sd": _KEPT,
            },
            cards=((0, 3),),
        ),
        Step(
            _("Two chips show gap 1, but only one is a run. Park this 5."),
            scene("A698", "5+4 J+1 9+2 J+3 3+4 | 3+2 7+1 5+3 6+1 | 5+2 | K+1", "5"),
            right="sb",
            praise=_("+1 needs the 5 just before the 6. They will go home together."),
            wrong={
                # Translators: "it" is the 5.
                "sa sc": _("The card under it has another mark, and must now wait for +1 too."),
                "sd": _KEPT,
            },
        ),
        Step(
            _("The star is on an empty pile. Does this 8 need one?"),
            scene("3T98", "6+4 | 3+2 7+1 J+3 | | K+1", "8"),
            right="sa sb",
            praise=_("The 8 fits closely here, and pile C is saved for a card with no fit."),
            wrong={"sc": _("That spends the empty pile on a card that had a run."), "sd": _KEPT},
        ),
        Step(
            _("Find the best place for this 9."),
            scene("3T9J", "9+4 5+4 | 7+2 8+1 6+4 7+1 | 7+3 T+1 8+3 J+2 |", "9"),
            right="sc",
            praise=_("+2 needs the 9 just before the jack. That run beats gap 0."),
            wrong={
                "sa": _("Now two cards for +4 must also wait for +2. Look for a run."),
                "sd": _KEPT,
            },
        ),
    ),
)
