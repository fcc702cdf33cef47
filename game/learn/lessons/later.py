"""The lessons for someone who has played a game."""

from .scenes import scene
from .steps import Lesson, Move, Remark, Step, Task, Wrong

EMPTY_PILE = Lesson(
    summary="Use them early, but keep the last for a king.",
    rule="Use empty piles freely, all but the last. That one is for kings.",
    steps=(
        Move(
            "On an empty pile a card covers nothing. Put this jack on +2 below pile B.",
            "sb",
            2,
            scene=scene("3434", "T+3 |||", "J97K"),
        ),
        Move("Two piles are still empty, so use another: +4 below pile C.", "sc", 4),
        Move("Keep the last one. +3 needs the 7 just before the 10: use +3 below pile A.", "sa", 3),
        Move(
            "This is what it was kept for. Put the king on +1 below pile D.",
            "sd",
            1,
            praise="The king covers nothing, and the other three can lie on it.",
        ),
        Task(
            "Two kings are still to come. Park this 5.",
            "sa sb sc",
            scene=scene("KA8K", "4+3 | T+3 9+2 | J+2 7+3 |", "5"),
            wrong=(Wrong("sd", "No pile is empty, and a king now fits nowhere.", "K"),),
            praise="The empty pile is still there for the kings.",
        ),
        Task(
            "Find the best place for this ace.",
            "sc",
            scene=scene("K5KJ", "9+2 6+4 | T+4 | 5+4 |", "A"),
            wrong=(Wrong("sd", "No pile is empty, and a 9 now fits nowhere.", "9"),),
            praise="+4 needs the ace just before the 5, and the empty pile is saved.",
        ),
    ),
)

_TAKEN = scene("KTKA", "A+2 | 9+4 J+2 9+2 | 5+4 7+2 3+2 | K+4", "5")

HOLDING = Lesson(
    summary="When not to play a card home.",
    rule="Play home every card you can, but never to a place that another card is marked for.",
    steps=(
        Move(
            "Most cards should go home at once. With a choice, feed the shortest foundation: +3.",
            "s3",
            scene=scene("5434", "T+3 | J+2 ||", "6"),
            praise="Foundations that grow together leave the fewest cards waiting.",
        ),
        Step(
            "Now +4 needs this 5. But the 5 on pile C is marked for that very place.",
            scene=_TAKEN,
            cards=((2, 0),),
        ),
        Step(
            "Play it, and the 5 on pile C loses its job. No other fits, so the piles are locked.",
            scene=_TAKEN.play("s4"),
        ),
        Move(
            "So hold the new 5 back, and give it the other job: +2 below pile B.",
            "sb",
            2,
            scene=_TAKEN,
            praise="Both 5s have a job, and both can get out in time.",
        ),
        Task(
            "+1 needs this jack. What will you do with him?",
            "sb sc",
            scene=scene("TK2K", "T+3 Q+1 8+3 | J+1 4+3 | 7+3 A+3 | K+3", "J"),
            wrong=(
                Wrong("s1", "The jack on pile B has lost his job. The piles are locked."),
                Wrong("sd", "Well held, but the last king now fits nowhere.", "K"),
            ),
            praise="The place on +1 stays free for the jack on pile B.",
        ),
    ),
)

REMARKING = Lesson(
    summary="What to do when nothing fits.",
    rule="If nothing fits, give a parked card of the same rank another mark, and try again.",
    planner=True,
    steps=(
        Step(
            "This 9 fits nowhere. Its job on +2 is taken, and +4 needs it too late.",
            scene=scene("K5KJ", "9+2 6+4 | T+4 | 5+4 | K+2 K+4 A+4", "9"),
            held=True,
        ),
        Step("But the 9 on pile A covers nothing. It could take the late job.", cards=((0, 0),)),
        Remark("Tap the 9 on pile A, and then choose +4.", 4, cards=((0, 0),)),
        Move(
            "That frees the job on +2. Put the new 9 on +2 below pile B.",
            "sb",
            2,
            praise="The two 9s have swapped jobs. A mark is free to change at any time.",
        ),
        Task(
            "This 10 fits nowhere. Change a mark, and then park it.",
            "sa sd",
            scene=scene("5K2K", "T+1 4+3 | Q+1 8+3 | 8+1 A+3 | K+1 K+3 7+3", "T"),
            remarking=True,
            praise="The deep 10 took the late job, and left the early one to the new 10.",
        ),
    ),
)

_PARKED = (Wrong("sa sb sc sd", "From a pile, this 5 will earn 10 points instead of 15."),)

POINTS = Lesson(
    summary="Straight from the stock earns more.",
    rule="Play lit cards before you park. And never risk the win, worth 280, for 5 points.",
    steps=(
        Move(
            "A card earns 10 points, or 15 straight from the stock. +3 needs this 7.",
            "s3",
            scene=scene("9K4K", "J+1 T+1 | | | K+1 K+3", "7Q"),
        ),
        Move("Do not park this queen yet. First send the lit 10 home to +1.", "a1"),
        Move("Then the jack, also to +1.", "a1"),
        Move(
            "Now +1 needs this queen.",
            "s1",
            praise="She went straight home: 15 points instead of 10.",
        ),
        Task(
            "Get this 5 home for 15 points.",
            "b4",
            scene=scene("K5K6", "J+2 | 9+2 T+4 | 9+4 A+4 | K+2 K+4", "5"),
            wrong=_PARKED,
        ),
        Task("Keep going: get this 5 home for 15 points.", "c4", wrong=_PARKED),
        Task(
            "Now collect the 15 points.",
            "s4",
            wrong=_PARKED,
            praise="The more cards go straight home, the nearer you come to par.",
        ),
    ),
)
