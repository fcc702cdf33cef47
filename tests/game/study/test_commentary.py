"""What the replay page is given to say of a review."""

import pytest

from game.study.commentary import Commentary

SAFE, OPEN, LATE = ("best", "winnable", 0.9), ("fine", "unknown", 0.5), ("too_late", "locked", 0)


def findings(rows, point=None, lock=None, moments=()):
    """A placement for each (verdict, fate, chance)."""
    same = {"move": "sa", "best": "sb", "better": "", "luck": 0, "by_solver": False}
    moves = [
        same | {"verdict": verdict, "fate": fate, "chance": chance, "best_chance": before[2]}
        for (verdict, fate, chance), before in zip(rows, [SAFE, *rows], strict=False)
    ]
    return {
        "moves": moves,
        "moments": list(moments),
        "no_return": point and {"line": ["sb"], "advice_wins": None} | point,
        "lock": lock and {"after": lock, "reason": "These wait."},
        "points_left": [],
    }


def lost_at(number, **more):
    return {"after": number - 1, "proved": True, "lost_after": number, **more}


def told(findings):
    return Commentary(findings).to_json()


def test_a_game_lost_to_this_stock_is_told_apart_from_the_lock_that_followed():
    said = told(findings([SAFE, ("fine", "lost", 0.9), LATE, LATE], lost_at(2), lock=3))
    assert (said["title"], said["story"]) == (
        "Lost at move 2",
        "It left no way to win with this stock. It was a fair choice on the cards seen. "
        "After move 3 the piles were locked, whatever the stock held.",
    )
    assert said["moves"][1]["seen"].startswith("No move looked better.")
    assert [move["notes"] for move in said["moves"][2:]] == [
        ("Locked.", "These wait.", ""),
        ("", "", "The piles are locked."),
    ]


def test_a_losing_move_falls_to_nothing_and_says_what_could_be_seen():
    rows = [("blunder", "winnable", 0.6), ("mistake", "lost", 0.5), LATE]
    lost = findings(rows, lost_at(2, advice_wins=False), moments=[1, 2])
    lost["moves"][1]["better"] = "put the 7 on pile B"
    first, losing, last = told(lost)["moves"]
    assert losing["role"] == "Move 2 mattered most. It lost the game."
    assert losing["drop"] == "60% → 0%"
    assert losing["notes"] == (
        "60% → 0%. On the cards seen it left 50%. The face-down cards took that too.",
        "Better: put the 7 on pile B.",
        "With this stock, that loses too.",
    )
    assert [(each["seen"], each["caveat"]) for each in (first, last)] == [("", "")] * 2


def test_a_move_that_locks_the_piles_is_not_put_down_to_the_stock():
    said = told(findings([SAFE, ("blunder", "locked", 0), LATE], lost_at(2), lock=2))
    assert said["story"] == "It locked the piles, whatever the stock held."


def test_a_card_placed_on_piles_that_only_an_undo_could_free_is_not_said_to_have_locked_them():
    rows = [("blunder", "winnable", 0), ("mistake", "locked", 0), LATE]
    locked = findings(rows, lost_at(2, line=["undo"]), lock=2)
    locked["moves"][1]["best"] = "undo"
    assert told(locked)["story"] == (
        "After it, no undo could free the piles. The winning line begins with an undo."
    )


def test_what_is_not_proved_names_no_losing_move():
    unproved = {"after": 1, "proved": False, "lost_after": 3}
    said = told(findings([SAFE, OPEN, ("fine", "lost", 0.5), LATE], unproved, lock=4))
    assert (said["title"], said["doubt"]) == ("Lost by move 3", {"from": 1, "to": 3, "lost": True})
    assert "not proved" in said["story"]
    said = told(findings([OPEN, OPEN], unproved | {"after": 0, "lost_after": None}))
    assert (said["title"], "from the start" in said["story"]) == ("Perhaps not lost", True)


def test_a_move_that_is_not_proved_to_have_lost_does_not_fall_to_nothing():
    rows = [("blunder", "unknown", 0.19), ("fine", "lost", 0.19), LATE]
    move = told(findings(rows, {"after": 0, "proved": False, "lost_after": 2}))["moves"][1]
    assert move["notes"][0] == "On the cards seen it left 19%, but by now this stock had no win."
    assert (move["drop"], "0%" in move["cost"]) == ("", False)


@pytest.mark.parametrize(
    ("before", "after", "shown"), [(0.934, 0.93, "93%"), (0.9999, 0.996, ">99%")]
)
def test_a_fall_too_small_to_show_is_not_told_as_one(before, after, shown):
    slight = findings([("best", "winnable", before), ("fine", "winnable", after)])
    slight["moves"][1]["better"] = "put the 7 on pile B"
    move = told(slight)["moves"][1]
    assert move["notes"] == (
        f"Chance of winning: {shown}.",
        "Slightly better: put the 7 on pile B.",
        "",
    )
    assert (move["drop"], move["cost"]) == ("", f"The chance of winning stayed at about {shown}.")


def test_a_review_without_fates_shows_no_unproved_point_as_fact():
    unproved = {"after": 1, "proved": False, "lost_after": None}
    assert told(findings([OPEN] * 3, unproved, lock=3))["title"] == "Lost by move 3"


def test_a_won_game_has_no_story():
    said = told(findings([SAFE]))
    assert (said["title"], said["story"], said["key_move"]) == ("", "", None)
    assert said["if_clean"] == "Won, and no move gave much away."
