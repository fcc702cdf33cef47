from django.utils.translation import gettext_lazy as _

from .scenes import scene
from .steps import Lesson, Step

KINGS = Lesson(
    # Translators: a lesson's title. Lessons teach on a real table, so keep every number, pile
    # letter and mark such as +2. Space is tight: about three lines on a phone for each text.
    _("Kings"),
    summary=_("When to use the kings' pile."),
    # Translators: a run is a card parked on the one that its foundation needs straight after it.
    # "Out" means turned from the stock.
    rule=_("Keep the last pile for kings until all four are out, except for a run on a king."),
    steps=(
        Step(
            # Translators: to go home is to go to a foundation. To park is to put on a pile.
            _("Kings go home last, and four kings are still to come. Park this 5."),
            scene("A49Q", "3+2 A+3 | A+4 T+1 5+2 | 7+3 J+1 5+4 |", "5"),
            right="sa sb sc",
            praise=_("Pile D stays empty, so the kings will trap nothing there."),
            wrong={
                "sd": _("No pile is left for the kings. They must cover cards that go home first.")
            },
        ),
        Step(
            # Translators: a mark, +1 to +4, names the foundation that a parked card waits for. The
            # gap is how far apart two cards come in their foundations' sequences.
            _("A run is gap 1 on the same mark. Put this jack on the +2 king."),
            scene("3268", "6+4 6+1 J+4 3+4 | 5+4 5+2 8+3 | 8+1 3+2 | K+1 K+2", "J"),
            right="sd",
            # Translators: +2 is a foundation's name. "It" is the jack.
            praise=_("+2 needs the jack just before the king. Later kings can safely cover it."),
            wrong={"sa sb sc": _("Here the jack holds up a whole pile. On the king it would not.")},
            cards=((3, 1),),
        ),
        Step(
            _("Pile D shows gap 1 again. Compare the marks, and park this jack."),
            scene("229Q", "5+4 J+1 7+3 A+4 T+1 | 6+4 J+3 2+4 8+3 5+1 | 5+2 5+3 | K+1", "J"),
            right="sa sb sc",
            # Translators: a chip is the button on a pile that offers the turned card a mark.
            praise=_("Pile D was no run: its king is marked +1, and its chip showed +2."),
            wrong={
                "sd": _("That is no run. The +2 king is still to come, and would trap this jack.")
            },
        ),
        Step(
            _("Only one king is still to come. Find the best place for this 10."),
            scene("24QJ", "3+2 8+1 T+4 J+3 | 7+3 8+3 | 4+3 T+1 | K+1 K+2 K+3", "T"),
            right="sd",
            # Translators: the star is on the chip that the table suggests.
            praise=_("+3 needs the 10 just before the king. That run beats the star."),
            wrong={
                # Translators: "it" is the 10. To hold up is to delay.
                "sa sb sc": _("It fits, but holds up this pile. Look for a run on a king."),
            },
        ),
    ),
)
