"""The tutorial, and the lessons that come before a first game."""

from .scenes import scene
from .steps import Lesson, Move, Step, Task, Wrong

TUTORIAL = Lesson(
    summary="The rules, in two minutes.",
    rule="Get all 52 cards home to win. Every deal here can be won, and the lessons show how.",
    steps=(
        Move(
            "Four foundations count up to a king. +1 counts in ones: drag the 2 there, "
            "or tap the 2 and then +1.",
            "s1",
            scene=scene("A234", "|||", "26KTQJ9A"),
        ),
        Move(
            "+3 counts in threes, round past the king: 3, 6, 9, Q, 2. Its white box needs this 6.",
            "s3",
        ),
        Move("No foundation needs this king yet. Park it on pile D, where it waits.", "sd"),
        Move(
            "Mark what a parked card is for. Pick up the 10, and put it on +3 below pile A.",
            "sa",
            3,
        ),
        Move("+3 needs the queen before the 10, so she fits on top. Use +3 below pile A.", "sa", 3),
        Move(
            "+3 needs the queen before the jack, so he must not cover her. Use +3 below pile B.",
            "sb",
            3,
        ),
        Move("+3 needs this 9. A quick way home: double-tap it.", "s3"),
        Move(
            "A pile's top card can go home, never to another pile. +3 needs the lit queen.",
            "a3",
        ),
    ),
)

JOBS = Lesson(
    summary="Mark every card that you park.",
    rule="Give every parked card a mark that fits. In a game, the grid button shows the planner.",
    planner=True,
    steps=(
        Step(
            "The planner shows each foundation's order. This 7 could go to any of the four.",
            scene=scene("3464", "|||", "77T"),
        ),
        Move(
            "Choose its job now. In doubt, take the one furthest right: +3 below pile A.", "sa", 3
        ),
        Step("Row +3 now shows the 7 in colour. That job is taken.", cards=((0, 0),)),
        Move("So another 7 needs another job. Use +2 below pile B.", "sb", 2),
        Task(
            "Park this 10 on any mark that fits. Tap a crossed-out one to see why it clashes.",
            "sa sb sc sd",
            praise="It has a job, and nothing under it has to go home first.",
        ),
        Task(
            "Late in a game, few marks fit. Find this 10 a job.",
            "sb",
            scene=scene("5K2K", "9+1 4+3 | K+3 Q+1 J+1 | A+3 8+1 | K+1 7+3 7+1", "T"),
            praise="On any other pile, it would have covered a card that must go first.",
        ),
    ),
)

REVERSE = Lesson(
    summary="Build piles that go home in one run.",
    rule="A pile goes home from the top. Park a card on the one that follows it, if you can.",
    planner=True,
    steps=(
        Move(
            "+2 needs the queen just before the ace. Put her on it: +2 below pile A.",
            "sa",
            2,
            scene=scene("3434", "A+2 | 9+1 | J+3 | K+4", "QT687"),
        ),
        Move("+2 needs the 10 just before the queen. Add it to the run.", "sa", 2),
        Step(
            "Pile A is row +2 in reverse. A run like this never gets in its own way.",
            cards=((0, 0), (0, 1), (0, 2)),
        ),
        Move("+2 needs this 6.", "s2"),
        Move("+2 needs this 8. Watch pile A.", "s2"),
        Move("The 10 lights up. Double-tap it.", "a2"),
        Move("Now the queen.", "a2"),
        Move("And the ace.", "a2", praise="Three cards home, and the pile is empty again."),
        Task(
            "This ace fits on two piles. Find the one that makes a run.",
            "sa",
            scene=scene("TKKJ", "5+4 | 6+4 | Q+1 | K+4 K+1 T+4", "A"),
            wrong=(Wrong("sc", "Not a run. A 9 now fits nowhere.", "9"),),
            praise="+4 needs the ace just before the 5, so the run blocks nothing new.",
        ),
        Task(
            "Find the best place for this 7.",
            "sb",
            scene=scene("KK5J", "4+3 | 9+4 A+4 T+3 | J+3 | K+4 K+3", "7"),
            wrong=(Wrong("sd", "It fits, but a 5 now fits nowhere.", "5"),),
            praise="+3 needs the 7 just before the 10. Pile D stays open for a late card.",
        ),
    ),
)

_RING = scene("7KK3", "9+1 T+4 | 2+4 | T+1 A+4 | K+4 K+1", "Q")

ACROSS = Lesson(
    summary="Two piles can block each other.",
    rule="Take a mark that fits, on the card that is fewest columns away in the planner.",
    planner=True,
    steps=(
        Step(
            "Could this queen wait on pile B? +1 needs the 9 before the queen.",
            scene=_RING,
            cards=((0, 0),),
        ),
        Step(
            "That 9 lies under a 10. And +4 needs the 2 before the 10.",
            cards=((0, 1), (1, 0)),
        ),
        Step(
            "With the queen there, the red cards all wait for each other. "
            "No win is left: the piles are locked.",
            scene=_RING.play("sb", 1),
        ),
        Move(
            "The table sees this for you. Pick up the queen: only +1 below pile D fits.",
            "sd",
            1,
            scene=_RING,
            praise="A crossed-out mark may clash through another pile. Tap it once to see how.",
        ),
        Task(
            "Park this 10 without a clash.",
            "sb",
            scene=scene("5K2K", "4+3 T+1 | Q+1 | 8+3 7+1 | K+3 K+1 8+1", "T"),
            praise="On pile D, the 10 would have clashed through pile A.",
        ),
        Move(
            "When two piles fit, cover the card that is fewest columns away in the planner. "
            "Here that is the 9 on pile C.",
            "sc",
            1,
            scene=scene("6AKK", "7+2 J+1 9+1 | 8+1 | 9+2 | K+2 K+1", "T"),
            praise="Cards in near columns go home at about the same time, so they seldom clash.",
        ),
        Task(
            "This 4 fits on two piles. Choose by the planner.",
            "sb",
            scene=scene("8KQK", "Q+1 A+3 T+1 | 7+3 J+1 | J+3 8+3 | K+1 K+3", "4"),
            wrong=(Wrong("sd", "The king is three columns away. A 10 now fits nowhere.", "T"),),
            praise="The jack is one column away. Pile D stays open for a late card.",
        ),
    ),
)

_KING = scene("KT5K", "J+2 7+3 9+2 | 4+3 5+2 J+3 | 7+2 | K+3", "KT")

KINGS = Lesson(
    summary="They go home last, so they lie lowest.",
    rule="Keep pile D for kings until all four are out, unless nothing else fits.",
    steps=(
        Step(
            "Every foundation ends with a king. What a king covers waits a long time.", scene=_KING
        ),
        Step(
            "Here +2 needs the 7 before the king that covers it. The piles are locked.",
            scene=_KING.play("sc", 2),
        ),
        Move("A king is safe on another king. Put it on +2 below pile D.", "sd", 2, scene=_KING),
        Move(
            "All four kings are out, so pile D is open to others. Put the 10 on +3 there.",
            "sd",
            3,
            praise="Every card goes home before its king, so kings make a good floor.",
        ),
        Task(
            "Park this king.",
            "sd",
            scene=scene("KAK7", "5+4 T+4 | J+2 A+4 | 9+2 2+4 | K+4", "K"),
            praise="Anywhere else, it would have locked the piles.",
        ),
        Task(
            "One king is still to come. Park this 8.",
            "sa sb sc",
            scene=scene("KK22", "7+3 J+3 | T+3 A+4 | 9+4 5+4 4+3 | K+3", "8"),
            wrong=(Wrong("sd", "The 8 closes pile D. The last king now fits nowhere.", "K"),),
            praise="Pile D stays open for the last king.",
        ),
    ),
)
