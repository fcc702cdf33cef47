import io
import json
import sys

import pytest
from django.core.management import CommandError, call_command

from game import advisor
from game.engine import STOCK_CARDS, Level, Position, Status
from game.wording import say
from solver_tasks.players import play_for_points
from tests.support.factories import winnable_deal

DEAL, LINE = winnable_deal(1)
CARDS = [card.replace("T", "10") for card in DEAL]


@pytest.fixture
def run(monkeypatch):
    def run_with(data, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        out, err, failed = io.StringIO(), io.StringIO(), False
        try:
            call_command(*arguments, stdout=out, stderr=err)
        except CommandError as error:
            failed = True
            err.write(str(error))
        return [json.loads(line) for line in out.getvalue().splitlines()], err.getvalue(), failed

    return run_with


@pytest.mark.parametrize(
    "data",
    [
        DEAL.lower().encode(),
        " ".join(CARDS).encode(),
        ", ".join(CARDS).encode(),
        ";".join(f"{card}h" for card in CARDS).encode(),
        "\t".join(f"{card}\N{BLACK SPADE SUIT}" for card in CARDS).encode(),
        "".join(f"{card}D" for card in CARDS).encode(),
        f"\ufeffMy hard deals, 2026\r\n\r\n# from Monday\r\n{DEAL}  # tough\r\n".encode(),
        f"{DEAL}\r\n".encode("utf-16"),
        f"```\n{DEAL}\n```\n".encode(),
    ],
)
def test_solve_reads_a_deal_as_people_write_it(run, data):
    [answer], _, failed = run(data, "solve", "-")
    assert (answer["deal"], answer["result"], failed) == (DEAL, "won", False)
    assert Position.start(DEAL).play_all(answer["moves"]).status is Status.WON


def test_a_wrong_deal_is_reported_with_its_line_and_the_others_are_solved(run):
    wrong = DEAL.replace("9", "7", 1)
    answers, errors, failed = run(f"{DEAL}\n\n{wrong}\n{STOCK_CARDS}".encode(), "solve", "-")
    assert [answer["result"] for answer in answers] == ["won", "invalid", "won"]
    assert "line 3: five 7s, three 9s" in errors
    assert failed


@pytest.mark.parametrize("mistyped", [DEAL[:-1], DEAL[:9], f"X{DEAL[1:]}", DEAL + "K"])
def test_a_mistyped_first_deal_is_not_a_title(run, mistyped):
    answers, errors, _ = run(f"{mistyped}\n{DEAL}".encode(), "solve", "-")
    assert [answer["result"] for answer in answers] == ["invalid", "won"]
    assert errors.startswith("line 1:")


@pytest.mark.parametrize("lost", [0, 1])
def test_a_deal_that_a_spreadsheet_lost_is_a_bad_line(run, lost):
    rows = [DEAL]
    rows.insert(lost, "#N/A,,")
    answers, errors, failed = run("\n".join(rows).encode(), "solve", "-")
    assert (answers[lost]["result"], answers[1 - lost]["result"]) == ("invalid", "won")
    assert f"line {lost + 1}: '#N/A' is not a card" in errors
    assert failed


def test_solve_explains_an_empty_or_missing_file(run, tmp_path):
    assert run(b"# nothing\n", "solve", "-") == ([], "The input holds no deals.", True)
    assert "Cannot read" in run(b"", "solve", str(tmp_path / "absent"))[1]


def test_advise_answers_each_line_with_the_hint_buttons_advice(run):
    deals = {level: winnable_deal(1, level) for level in Level}
    views = [
        Position.start(deal, level).play_all(line[:20]).view()
        for level, (deal, line) in deals.items()
    ]
    answers, _, failed = run("\n".join(json.dumps(v.to_json()) for v in views).encode(), "advise")
    expected = [advisor.advise(view) for view in views]
    assert answers == [
        {"move": a.move, "reason": say(*a.reason), "chance": a.chance, "mark": a.mark}
        | {"marks": list(map(list, a.marks))}
        for a in expected
    ]
    assert not failed


def test_advise_for_score_plays_as_the_points_bot_does(run):
    moves, start = play_for_points(DEAL, Level.CLASSIC).moves, Position.start(DEAL)
    views = [start.play_all(moves[:count]).view().to_json() for count in range(30)]
    lines = "\n".join(map(json.dumps, views)).encode()
    for_score, to_win = (
        tuple(answer["move"] for answer in run(lines, "advise", "--goal", goal)[0])
        for goal in ("score", "win")
    )
    assert for_score == tuple(moves[:30]) != to_win
    assert "invalid choice" in run(lines, "advise", "--goal", "fun")[1]


def test_advise_keeps_to_marks_and_reports_bad_ones(run):
    view = Position.start(STOCK_CARDS[::-1]).play("sa").view().to_json()
    good = [[[step], [], [], []] for step in (1, 2)]
    bad = [[], [[7], [], [], []], [[True], [], [], []], "1", [[1, 1], [], [], []]]
    lines = [json.dumps(view | {"marks": marks}) for marks in [*bad, None, *good]]
    answers, errors, failed = run("\n".join(lines).encode(), "advise")
    assert [answer.get("error") for answer in answers] == ["invalid"] * 5 + [None] * 3
    assert [answer["marks"] for answer in answers[-2:]] == good
    assert "line 2: A mark is a foundation's step" in errors
    assert failed


def test_advise_reports_a_bad_view_and_goes_on(run):
    good = Position.start(DEAL).view().to_json()
    lines = ["{", "[]", json.dumps(good | {"piles": ["K", "", "", ""]}), json.dumps(good)]
    answers, errors, failed = run("\n".join(lines).encode(), "advise")
    assert [answer["move"] is None for answer in answers] == [True, True, True, False]
    assert 'line 3: "piles" does not follow' in errors
    assert failed


def test_solve_needs_no_database(embedded):
    embedded.environment["DATABASE_URL"] = f"sqlite:///{embedded.folder}/absent/db"
    finished = embedded.run("solve", "-", stdin=DEAL.encode())
    assert (finished.returncode, json.loads(finished.stdout)["result"]) == (0, "won")
