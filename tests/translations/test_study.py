"""What is kept of a game's study has no language, and its record has only English."""

import io
from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from django.utils import translation

from game import play
from game.engine import STOCK_CARDS
from game.models import Review
from game.service.advisors import STUDY
from game.service.viewer import Viewer
from game.study import comparisons
from game.study.turning_point import turning_point
from tests.support import pseudo
from tests.support.clients import signed_in
from tests.support.endgames import TWO_ACES, game_at
from tests.support.factories import finish, make_deal, play_moves
from tests.support.puzzles import make_puzzle, wrong_move
from tests.support.studied_games import blundered_game, work_off_reviews

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def reading(language):
    return {"headers": {"Accept-Language": language}}


def assert_one_in_each_language(foreign, english):
    assert foreign
    assert not pseudo.english_in(foreign)
    assert pseudo.english_in(english)
    assert set(english).isdisjoint(pseudo.pseudo("abcdefghijklmnopq"))


def guests_game(deal, moves):
    return play_moves(play.start_fork(Viewer(guest="someone"), deal, []), moves)


def test_one_stored_review_is_read_in_each_readers_language(ann, bob, pseudo_language):
    game, blunder = blundered_game(ann)
    address = f"/api/v1/games/{game.pk}/review"
    signed_in(ann).get(address, **reading(pseudo_language))
    with translation.override(pseudo_language):
        work_off_reviews()

    def told(reader, language):
        review = signed_in(reader).get(address, **reading(language)).json()
        return f"{review['moves'][blunder - 1]['reason']} {review['lock']['reason']}"

    assert_one_in_each_language(told(ann, pseudo_language), told(bob, "en"))
    assert repr(Review.objects.get().findings).isascii()


def test_a_cached_turning_point_is_worded_for_each_reader(ann, pseudo_language):
    game = play_moves(game_at(ann, *TWO_ACES), ["a2", "resign"])
    with translation.override(pseudo_language):
        first = turning_point(game, by_chips=True).reason
    with patch.object(STUDY, "ask", side_effect=AssertionError("It was not cached.")):
        assert_one_in_each_language(first, turning_point(game, by_chips=True).reason)


def test_one_puzzle_answers_each_solver_in_their_language(ann, bob, pseudo_language):
    puzzle = make_puzzle()

    def told(solver, language):
        address, attempt = f"/api/v1/puzzles/{puzzle.pk}", {"move": wrong_move(puzzle)}
        answer = signed_in(solver).post(address, attempt, "application/json", **reading(language))
        return answer.json()["reason"]

    assert_one_in_each_language(told(ann, pseudo_language), told(bob, "en"))


def test_a_comparison_is_worded_for_each_reader(ann, pseudo_language):
    deal = make_deal()
    games = finish(ann, deal), guests_game(deal, ["resign"])

    def told(language):
        with translation.override(language):
            parting = comparisons.parting_told(Viewer(ann.pk), *games)
        choices = (f"{each['who']} {each['words']}" for each in parting["choices"])
        return " ".join([parting["lead"], *choices])

    assert_one_in_each_language(told(pseudo_language), told("en"))


def test_a_lesson_is_sent_in_each_readers_language(client, pseudo_language):
    def script(language):
        page = BeautifulSoup(client.get("/learn/kings/", **reading(language)).text, "html.parser")
        return page.find(id="script").text

    assert "Kings go home last" not in script(pseudo_language)
    assert "Kings go home last" in script("en")


def test_a_record_and_its_name_are_the_same_in_every_language(client, pseudo_language):
    game = guests_game(make_deal(), ["sa", "resign"])
    foreign, english = (
        client.get(f"/games/{game.pk}/record/", **reading(each)) for each in (pseudo_language, "en")
    )
    assert english.text.startswith("# Calculation Classic #1, played by Guest\n")
    assert foreign.content == english.content
    assert foreign["Content-Disposition"] == english["Content-Disposition"]


@pytest.mark.parametrize(
    "record",
    [
        "deal: 2 3 4\nmoves:",
        f"level: hard\ndeal: {STOCK_CARDS}\nmoves:",
        f"deal: {STOCK_CARDS}\nmoves: a1",
    ],
    ids=["deal", "level", "move"],
)
def test_check_record_refuses_in_english(tmp_path, pseudo_language, record):
    (path := tmp_path / "record.txt").write_text(record)

    def refusal(language):
        with translation.override(language), pytest.raises(CommandError) as raised:
            call_command("check_record", str(path), stdout=io.StringIO())
        return str(raised.value)

    assert refusal(pseudo_language) == refusal("en")
