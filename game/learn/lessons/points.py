from django.utils.translation import gettext_lazy as _

from .scenes import scene
from .steps import Lesson, Step

_PARKED = {
    # Translators: "it" is the turned card, whatever its rank.
    "sa sb sc sd": _("From a pile it will earn 10 points. It could have gone home for 15."),
}

POINTS = Lesson(
    _("Playing for points"),
    summary=_("Going home without a Home chip."),
    # Translators: its place on a foundation. "It" is the parked card.
    rule=_(
        "Take a parked card's place for 5 points, but only if another foundation needs it soon."
    ),
    steps=(
        Step(
            # Translators: 5 more points.
            _("A card never parked earns 5 more. Tap the turned 3, then the +4 foundation."),
            scene("A26Q", "7+3 | 5+4 T+3 J+2 | A+4 3+2 7+1 3+4 6+2 | K+1", "3"),
            right="s4",
            praise=_("That is 15 points. The parked 3 had that place, and has taken another mark."),
            wrong=_PARKED,
        ),
        Step(
            _("+3 needs this 2. First tap the 2 on pile B: does another mark fit it? Then decide."),
            scene("66Q8", "7+3 J+1 J+2 A+4 | 7+2 7+1 7+4 2+3 T+2 | 5+4 | K+1 K+2 K+3", "2"),
            right="sa",
            praise=_(
                "No other mark fitted the parked 2. Never risk a win, worth 280, for 5 points."
            ),
            wrong={
                # Translators: locked piles can never be cleared, so the game is lost.
                "s3": _("No other mark fits the parked 2, so the piles are locked."),
                # Translators: "it" is the turned 2.
                "sc sd": _("You were right to park it, but the star has a smaller gap."),
            },
            cards=((1, 3),),
        ),
        Step(
            _("There is no Home chip. Get the most points for this 2."),
            scene("366J", "J+2 T+3 J+1 | A+4 7+2 2+4 7+1 | T+1 | K+1 K+2", "2"),
            right="s4",
            praise=_("That is 15 points, and the parked 2 has taken another mark."),
            wrong=_PARKED,
        ),
    ),
)
