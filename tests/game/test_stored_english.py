"""Hints and reviews that earlier releases stored as sentences."""

from importlib import import_module

import pytest
from django.apps import apps

from game.models import Game, Review
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, start
from tests.support.studied_games import first_format_findings

pytestmark = pytest.mark.usefixtures("requested_tasks")

OLD_HINT = {"move": "sd", "reason": "Use {pile} D.", "chance": 0.5, "locked": []}


def migrate():
    for _ in range(2):
        import_module("game.migrations.0018_facts_for_english").migrate(apps, None)


@pytest.fixture
def hinted(ann):
    """Ask again for a hint that was paid for, and kept in English."""
    game = start(ann, make_deal())
    Game.objects.update(advice={"0:": OLD_HINT}, hints=[[0, 0]], hint_count=1)
    address = f"/api/v1/games/{game.pk}/messages"
    return lambda: signed_in(ann).post(address, {"type": "hint", "v": 0}, "application/json").json()


def test_a_kept_hint_is_repeated_word_for_word(hinted):
    migrate()
    assert hinted().items() >= OLD_HINT.items()


def test_a_hint_kept_by_the_release_before_during_an_upgrade_is_found_again_for_free(hinted):
    hint = hinted()
    assert (hint["hints"], hint["reason"].startswith(("Put", "Play"))) == (1, True)
    assert " " not in repr(Game.objects.get().advice).replace(", ", "").replace(": ", "")


def test_a_review_in_the_first_format_is_served_whole(ann):
    game = finish(ann, make_deal(), 2)
    lock = {"after": 2, "reason": "The 7 waits.", "cards": [[0, 0]]}
    old = first_format_findings(game) | {"lock": lock}
    old["moves"][0] |= {"better": "", "reason": ""}
    Review.objects.create(game=game, findings=old, advisor_version="1-0")
    waiting = Review.objects.create(game=finish(ann, make_deal(), 1))
    migrate()
    served = signed_in(ann).get(f"/api/v1/games/{game.pk}/review").json()
    for was, now in zip(old["moves"], served["moves"], strict=True):
        assert now.items() >= was.items()
    assert (served["lock"], served["commentary"]["title"]) == (lock, "Lost by move 2")
    assert Review.objects.get(pk=waiting.pk).findings is None


def test_a_lock_stored_without_its_piles_is_still_worded(ann):
    game = finish(ann, make_deal(), 0)
    lock = {"after": 1, "cards": [[1, 0], [1, 2]], "ranks": "T7"}
    facts = {"moves": [], "moments": [], "no_return": None, "themes": {}, "points_left": []}
    old = first_format_findings(game) | facts | {"lock": lock}
    Review.objects.create(game=game, findings=old, advisor_version="4-0")
    migrate()
    served = signed_in(ann).get(f"/api/v1/games/{game.pk}/review").json()
    assert served["lock"]["reason"] == "The 7 on pile B waits for the 10 under it."
