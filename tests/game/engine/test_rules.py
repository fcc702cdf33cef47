import pytest

from game.engine import SEQUENCES, STOCK_CARDS, IllegalMove, Level, MalformedMove, Position, Status
from tests.game.engine.refusals import refusal

IN_ORDER = Position.start(STOCK_CARDS)
STRAIGHT_HOME = [f"s{foundation}" for foundation in "1234" for _ in range(12)]


def test_the_four_sequences():
    assert SEQUENCES == ("A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K")


def test_every_card_straight_home_wins_the_ceiling():
    won = IN_ORDER.play_all(STRAIGHT_HOME)
    assert (won.status, won.score().total, won.legal()) == (Status.WON, 1000, [])


def test_a_card_by_way_of_a_pile_earns_no_bonus_and_undo_takes_its_points_back():
    played = IN_ORDER.play_all(["sa", "a1"])
    assert played.score().total == 10
    assert played.play("undo").score().total == 0


def test_only_the_total_is_held_at_zero():
    assert IN_ORDER.play("s1").score(hints=1).total == 0
    assert IN_ORDER.play_all(["s1", "s1"]).score(hints=1).total == 5


def test_only_peek_shows_the_next_card():
    assert IN_ORDER.view().next is None
    assert Position.start(STOCK_CARDS, Level.PEEK).view().next == "3"


def test_a_last_stock_card_that_leaves_no_move_loses():
    assert IN_ORDER.play_all(["sa"] * 48).status is Status.LOST


def test_a_dead_end_with_an_undo_open_is_still_playing_and_resigning_there_loses():
    dead_end = IN_ORDER.play_all(["sb", *["sa"] * 47, "b1"])
    assert (dead_end.status, dead_end.legal()) == (Status.PLAYING, ["undo", "resign"])
    assert dead_end.play("resign").status is Status.LOST


def test_resigning_and_expiring_keep_the_score():
    position = IN_ORDER.play("s1")
    ends = [position.play("resign"), position.expire()]
    assert [(end.status, end.score().total) for end in ends] == [("resigned", 15), ("expired", 15)]


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "s2", "+2 needs the 4 next, not the 2."),
        ([], "a1", "Pile A is empty."),
        (["sa"], "ab", "never to another pile"),
        (["sa"], "as", "No card goes back to the stock."),
        (["s1"], "1a", "only by undo"),
        (["s1"] * 12, "s1", "+1 is complete."),
        ([], "undo", "nothing to undo"),
        (["sa", "a1", "sb"], "undo", "you have seen the next one"),
        (["sb", *["sa"] * 47], "sa", "The stock is empty."),
        (["resign"], "sa", "The game is over."),
    ],
)
def test_an_illegal_move_says_why(before, move, reason):
    assert reason in refusal(IllegalMove, IN_ORDER.play_all(before).play, move)


@pytest.mark.parametrize("text", ["", "s", "s5", "SA", "sa ", "e1", "expire"])
def test_a_malformed_move_is_a_different_error(text):
    with pytest.raises(MalformedMove):
        IN_ORDER.play(text)


def test_a_position_keeps_its_stock_out_of_tracebacks():
    assert STOCK_CARDS[2:12] not in repr(IN_ORDER)
