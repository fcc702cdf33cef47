import json
from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import changes
from config.celery import START_UP_JOBS
from game import play
from game.deals.forgiving_stocks import STOCKS
from game.models import Deal, Game
from game.moderation.models import Case
from game.service import queues
from solver_tasks import tasks
from solver_tasks.fair_play import examining
from solver_tasks.fair_play.measures import Measures
from solver_tasks.fair_play.models import Examination
from solver_tasks.players.by_chips import play_by_chips
from tests.support.clients import signed_in
from tests.support.factories import (
    finish,
    make_daily,
    make_house_game,
    make_user,
    play_moves,
    start,
)
from tests.support.moderation import QUEUE, settle
from tests.support.ratings import past_daily, scored
from tests.support.results import daily_of, days_ago, noon_of, result_on

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

COPIED = Measures(cards=48, free_choices=16, as_advisor=16)


@pytest.fixture
def moderator():
    return signed_in(make_user("keeper", is_staff=True))


@pytest.fixture
def suspect(ann):
    """It follows the deal's stored solution."""
    game = result_on(days_ago(2), ann, cards=48)
    examine_all()
    return game


@pytest.fixture
def all_games_copied(monkeypatch):
    monkeypatch.setattr(examining, "measure", lambda *game: COPIED)


def examine_all():
    while examining.examine_some():
        pass


@pytest.mark.slow
def test_a_suspect_is_queued_with_the_evidence_and_is_not_punished(suspect, moderator, bob):
    result_on(days_ago(3), bob, cards=5)
    examine_all()
    page = moderator.get(QUEUE)
    assert [card.case.game for card in page.context["cards"]] == [suspect]
    assert "Placed 48 of 48 cards exactly as the solver" in page.text
    assert f'href="/games/{suspect.pk}/replay/"' in page.text
    assert QUEUE in moderator.get("/admin/").text
    assert Game.objects.filter(ranked=True, player__is_active=True).count() == 2


def test_many_who_follow_the_chips_to_the_same_line_are_not_queued(moderator):
    line = play_by_chips(STOCKS[0]).moves
    with noon_of(days_ago(2)):
        deal = make_daily(cards=STOCKS[0], solution=line)
        for number in range(4):
            finish(make_user(f"follower {number}"), deal)
    examine_all()
    assert Examination.objects.filter(due_at=None, game__status="won").count() == 4
    assert not moderator.get(QUEUE).context["cards"]


def test_the_worker_measures_a_deal_once_it_has_closed(ann, daily, requested_tasks):
    make_house_game(daily)
    game = finish(ann, daily, 6)
    assert not examining.examine_some()
    assert queues.CHECK_FAIR_PLAY in START_UP_JOBS
    with time_machine.travel(daily.public_at):
        requested_tasks[:] = [(queues.CHECK_FAIR_PLAY,)]
        while requested_tasks:
            assert requested_tasks.pop() == (queues.CHECK_FAIR_PLAY,)
            tasks.check_fair_play()
    examined = Examination.objects.get()
    assert (examined.game, examined.measures["cards"]) == (game, game.position.placed)


def test_only_the_top_are_measured_and_one_taken_off_makes_room(all_games_copied, monkeypatch):
    monkeypatch.setattr(examining, "TOP", 2)
    deal = past_daily(2, {make_user(f"scored {score}"): score for score in (600, 900, 700, 800)})
    examine_all()
    measured = Examination.objects.filter(due_at=None).values_list("game__score", flat=True)
    assert set(measured.all()) == {900, 800}
    play.take_off(deal.games.get(score=900))
    examine_all()
    assert set(measured.all()) == {900, 800, 700}


def test_hinted_cards_are_left_out_but_do_not_hide_the_solvers_line(ann):
    with noon_of(days_ago(2)):
        game = start(ann, deal := daily_of(days_ago(0)))
        for move in deal.solution:
            if move[0] == "s" and game.position.placed % 4 == 0:
                game = play.charge_hint(game, game.v).game
            game = play_moves(game, [move])
    examine_all()
    examined = Examination.objects.get()
    assert (examined.measures["cards"], examined.measures["as_solver"]) == (36, 48)
    assert "solver" in examined.evidence


def test_evidence_adds_up_over_games_and_starts_again_once_cleared(
    ann, all_games_copied, moderator
):
    games = [past_daily(back, {ann: 830}).games.get(player=ann) for back in (5, 4, 3)]
    examine_all()
    assert Examination.objects.waiting().get().game == games[-1]
    assert "48 times out of 48 over 3 games" in games[-1].examination.evidence
    assert "Cleared." in settle(moderator, "clear")
    assert "Nothing was done" in settle(moderator, "clear", Case.objects.get())
    past_daily(2, {ann: 830})
    examine_all()
    assert not Examination.objects.waiting().exists()


def test_a_moderator_takes_a_result_off_from_the_queue(suspect, moderator):
    assert "Taken off the boards." in settle(moderator, "take_off")
    assert not play.reload(suspect).ranked
    assert "solver" not in moderator.get(QUEUE).text
    assert LogEntry.objects.get().object_id == suspect.pk


def test_a_result_that_is_put_back_uncleared_returns_to_the_queue(suspect):
    play.take_off(suspect)
    examine_all()
    assert not Case.objects.waiting().exists()
    play.put_back(suspect)
    examine_all()
    assert Case.objects.waiting().get().game == suspect


def test_those_flagged_by_an_earlier_release_move_to_the_queue(suspect, moderator):
    Case.objects.all().delete()
    import_module("game.moderation.migrations.0002_flagged_examinations").open_cases(apps, None)
    assert "solver" in moderator.get(QUEUE).text
    settle(moderator, "take_off")
    assert Case.objects.get().upheld


@pytest.mark.parametrize("action", ["take_off", "clear"])
def test_a_moderator_does_not_judge_a_colleague(suspect, ann, moderator, action):
    call_command("moderator", "ann")
    settle(moderator, action)
    assert Examination.objects.waiting().exists()


def test_a_game_that_cannot_be_measured_holds_up_no_other(ann, bob):
    deal = past_daily(2, {bob: 100})
    scored(ann, deal, 900, log=[["zz", 0]])
    examining.examine_some()
    with pytest.raises(ValueError, match="zz"):
        examining.examine_some()
    examine_all()
    assert Examination.objects.get(due_at=None).game.player == bob
    with time_machine.travel(timezone.now() + examining.LEASE):
        Game.objects.update(log=[])
        examine_all()
    assert Examination.objects.filter(due_at=None).count() == 2


def test_the_queue_is_for_moderators_other_than_the_suspect(suspect, ann, bob, client):
    ann.is_staff = True
    ann.save()
    for viewer in (client, signed_in(bob), signed_in(ann)):
        assert "solver" not in viewer.get(QUEUE, follow=True).text
    settle(signed_in(ann), "clear")
    assert Examination.objects.waiting().exists()


def test_the_queue_shows_no_card_and_its_replay_is_guarded_as_usual(suspect, moderator):
    Deal.objects.update(public_at=timezone.now() + timedelta(hours=1))
    text = moderator.get(QUEUE).text
    assert ("solver" in text, suspect.deal.cards[:8] in text) == (True, False)
    assert moderator.get(f"/games/{suspect.pk}/replay/").status_code == 403


def test_the_measures_are_not_in_a_players_download_and_go_with_the_account(suspect, ann):
    download = signed_in(ann).post("/accounts/export/").getvalue().decode()
    assert suspect.pk in download
    assert [word for word in ("solver", "as_advisor", "luck", "evidence") if word in download] == []
    changes.delete(ann)
    assert not Examination.objects.exists()


def test_the_operators_command_gives_them(suspect, bob, capsys):
    result_on(days_ago(3), bob, cards=5)
    examine_all()

    def lines(*name):
        call_command("fair_play", *name)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    [flagged], [honest] = lines(), lines("BOB")
    assert (flagged["game"], flagged["measures"]["as_solver"]) == (suspect.pk, 48)
    assert (honest["player"], honest["evidence"]) == ("bob", [])
    with pytest.raises(CommandError, match="No account is called nobody"):
        lines("nobody")
