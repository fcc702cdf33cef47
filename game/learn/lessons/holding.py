from django.utils.translation import gettext_lazy as _

from .scenes import scene
from .steps import Lesson, Step

HOLDING = Lesson(
    # Translators: parking a card although it could go to a foundation.
    _("Holding a card back"),
    # Translators: Home is the chip that sends the turned card to a foundation.
    summary=_("When Home is not the best move."),
    rule=_("Home can wait if the card makes a run on a king and another like it is coming."),
    steps=(
        Step(
            _("+2 needs this 10, but a parked 10 is marked for it. Hold this one back."),
            scene("A898", "A+4 5+2 A+3 J+3 6+4 | Q+1 Q+2 T+2 3+4 | 4+3 7+2 J+1 | K+1", "T"),
            right="sa sc sd",
            praise=_("The parked 10 keeps its way home. That is why there was no Home chip."),
            wrong={
                "s2": _(
                    "The parked 10 must now wait much longer, and so must both queens under it."
                ),
                "sb": _("This 10 goes home late, and covers the one that +2 needs now."),
            },
            cards=((1, 2),),
        ),
        Step(
            _(
                "Home would take this queen. But +1 needs a queen just before the king. "
                "Make that run."
            ),
            scene("3497", "T+3 6+4 8+1 7+1 7+2 | 6+1 Q+2 5+3 | 2+4 T+2 5+1 | K+1", "Q"),
            right="sd",
            praise=_("The hardest queen to park is out of the way. The next can go home to +3."),
            wrong={
                "s3": _("A later queen could have gone there. Now one must find a pile instead."),
                # Translators: "she" is the queen. To hold up is to delay.
                "sa sb sc": _("She holds up this pile. On the king she would hold up nothing."),
            },
            cards=((3, 0),),
        ),
        Step(
            _(
                "Home offers +4, but +2 needs this 8 too. "
                "Tap the foundation that frees a parked card."
            ),
            scene("3664", "Q+1 9+4 T+3 | Q+2 Q+3 J+4 | A+4 A+3 A+2 7+1 | K+1 K+2", "8"),
            right="s2",
            # Translators: "the one" is a foundation.
            praise=_("+2 now takes the 10 from pile A. Home picks the one with fewer cards."),
            wrong={
                "s4": _("+4 now needs a queen, and all the parked queens are covered."),
                "sa sb sc sd": _("There is no run on a king, so this 8 should go home."),
            },
        ),
        Step(
            _("Another 10 is still to come. Find the best move for this 10."),
            scene(
                "A898",
                "6+4 3+2 J+3 A+2 7+1 | A+4 4+3 T+1 J+2 7+2 | 5+4 6+1 4+1 3+4 5+3 | K+1 K+2 K+3",
                "T",
            ),
            right="sd",
            praise=_("+3 needs the 10 just before the king, and the next 10 can go home to +2."),
            wrong={
                "s2": _("A later 10 could have gone there. This one had a run on a king."),
                # Translators: "it" is the 10. To hold up is to delay.
                "sa sb sc": _("It holds up this pile. Look for a run on a king."),
            },
        ),
    ),
)
