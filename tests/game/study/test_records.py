import codecs
import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game import play
from game.engine import STOCK_CARDS
from game.models import Game
from game.service.viewer import Viewer
from game.study.records import write_record
from tests.support.factories import finish, make_deal, make_user, play_moves, start

RECORD = f"level: classic\ndeal: {STOCK_CARDS}\nhints: 1\nmoves:\ns1 s1 sa\na1 undo a1 resign\n"
RESULT = {"result": "resigned", "score": 15, "home": 7, "moves": 7}


@pytest.fixture
def check(tmp_path):
    """What the command prints, and the error with which it exits."""

    def run(record):
        path, output = tmp_path / "record.txt", io.StringIO()
        path.write_bytes(record.encode() if isinstance(record, str) else record)
        try:
            call_command("check_record", str(path), stdout=output)
        except CommandError as error:
            return json.loads(output.getvalue()), str(error)
        return json.loads(output.getvalue()), ""

    return run


def test_a_downloaded_record_checks_out_with_the_games_score(check, client, ann):
    deal = make_deal(level="peek")
    game = play_moves(play.charge_hint(start(ann, deal), 0).game, deal.solution)
    response = client.get(f"/games/{game.pk}/record/")
    assert response["Content-Disposition"].startswith('attachment; filename="calculation-peek-1-')
    result = {"result": "won", "score": game.score, "home": 52, "moves": len(game.moves)}
    assert check(response.content) == (result, "")


def test_an_expired_fork_checks_out(check, ann):
    deal = make_deal()
    game = play.start_fork(Viewer(ann.pk), deal, deal.solution[:30])
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    result, _ = check(write_record(play.reload(game)))
    assert (result["result"], result["score"]) == ("expired", game.score)


def test_a_name_cannot_add_lines_to_a_record(check, db):
    game = finish(make_user("x\rhints: 9\nmoves: s4"), make_deal())
    assert check(write_record(game))[0]["score"] == game.score


@pytest.mark.parametrize(
    "record",
    [
        RECORD,
        RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        RECORD.upper(),
        RECORD.encode("utf-16"),
        codecs.BOM_UTF8 + RECORD.encode(),
        RECORD.replace("T", "10"),
        RECORD.replace(STOCK_CARDS, ", ".join(f"{rank}♠" for rank in STOCK_CARDS)),
        RECORD.replace(STOCK_CARDS, f"\n{STOCK_CARDS[:24]}\n{STOCK_CARDS[24:]}"),
        RECORD.replace(": ", ";").replace(" ", ";"),
        RECORD.replace(": ", " "),
        RECORD.replace(" ", "\N{NO-BREAK SPACE}"),
        "".join(f'"{line}"\n' for line in RECORD.splitlines()),
        "Deal of the day\n\n# a comment\n" + RECORD,
        f"{STOCK_CARDS}\ns1, s1, sa, a1, undo, a1, resign\nhints: 1",
        f"{STOCK_CARDS}\nhints: 1\nmoves: s1 s1 sa a1 undo a1 resign",
    ],
)
def test_a_record_is_read_as_people_save_it(check, record):
    assert check(record) == (RESULT, "")


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ("a3", "+3 needs the 6 next, not the 4."),
        ("ab", "A pile's card can go only to a foundation, never to another pile."),
        ("zz", "'zz' is not a move. Try sb, b3, undo or resign."),
    ],
)
def test_the_first_illegal_move_is_named_with_its_reason(check, wrong, reason):
    result, error = check(RECORD.replace("a1", wrong))
    assert result == {"result": "illegal", "number": 4, "move": wrong, "error": reason}
    assert error == f"line 6: move 4, '{wrong}': {reason}"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("", "no deal"),
        (bytes(range(256)), "no deal"),
        (f"deal: {STOCK_CARDS}", "no moves"),
        (STOCK_CARDS, "no moves"),
        (RECORD.replace("2345", "345"), "line 2: 47 cards instead of 48"),
        (RECORD.replace("classic", "hard"), "line 1: the level is classic, peek or expert"),
        (RECORD.replace("hints: 1", "hints: -1"), "line 3: hints is a whole number"),
        (RECORD * 2, "line 7: a second level"),
    ],
)
def test_what_is_no_record_is_refused_with_the_cause(check, record, cause):
    result, error = check(record)
    assert result["result"] == "invalid"
    assert cause in error


def test_marks_go_on_comment_lines_and_change_no_result(check, ann):
    game = play_moves(start(ann, make_deal(cards=STOCK_CARDS)), ["s1"])
    game = play_moves(play.move(game, 1, "sa", 3).game, ["sb"])
    game = play_moves(play.mark_card(game, 3, [0, 0], None).game, ["resign"])
    record = write_record(game)
    marks = ["# mark: after move 2, card 2, +3", "# mark: after move 3, card 2, none"]
    assert record.splitlines()[-2:] == marks
    assert check(record) == ({"result": "resigned", "score": 15, "home": 5, "moves": 4}, "")
