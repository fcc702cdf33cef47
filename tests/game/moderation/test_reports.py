import json
from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts import changes
from accounts.models import User
from game import play
from game.moderation import cases
from game.moderation.models import Case, Report
from game.service import limits
from leaderboard.leagues import membership, owning
from tests.support.clients import signed_in
from tests.support.factories import finish, make_house_game, make_user
from tests.support.moderation import QUEUE, report, settle
from tests.support.tournaments import make_tournament, make_weekly

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

LOG = "/admin/admin/logentry/"


@pytest.fixture
def sender():
    return make_user("whistler")


@pytest.fixture
def reporter(sender):
    return signed_in(sender)


def download(user):
    return signed_in(user).post("/accounts/export/").getvalue().decode()


def test_a_report_returns_to_its_page_with_thanks(reporter, ann):
    page = f"/players/{ann.pk}/"
    fields = {"player": ann.pk, "reason": "name"}
    answer = reporter.post("/reports/", fields, HTTP_REFERER=f"http://testserver{page}")
    assert answer.url == page
    assert "Thank you" in reporter.get(page).text


def test_many_reports_are_one_case_with_a_count(reporter, ann, bob, moderator):
    for client in (reporter, reporter, signed_in(bob)):
        report(client, "harassment", player=ann)
    page = moderator.get(QUEUE).text
    assert page.count("Player reported for harassment") == 1
    assert "2 players have reported this." in page


def test_only_another_person_or_another_name_reopens_a_case(reporter, ann, bob, moderator):
    report(reporter, "name", player=ann)
    assert "Accepted the name." in settle(moderator, "dismiss")
    report(reporter, "name", player=ann)
    assert not Case.objects.waiting().exists()
    report(signed_in(bob), "name", player=ann)
    settle(moderator, "dismiss")
    changes.rename(ann, "anne")
    report(reporter, "name", player=ann)
    changes.rename(ann, "annie")
    assert "It was “anne”" in moderator.get(QUEUE).text


def test_reports_are_limited(reporter, ann):
    with time_machine.travel(timezone.now(), tick=False):
        answers = [report(reporter, "name", player=ann) for _ in range(limits.REPORTS.most + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [302, 429]


def test_what_cannot_be_reported(reporter, sender, client, ann, daily):
    bots, own = make_house_game(daily), finish(sender, daily, 0)
    answers = [
        report(reporter, "name", player=sender),
        report(reporter, "name", player=bots.player),
        report(reporter, "cheating", game=own),
        report(reporter, "cheating", game=bots),
        report(reporter, "name", game=finish(ann, daily, 0)),
        report(reporter, "name", tournament=make_weekly()),
        report(reporter, "name", league=owning.create(sender, "Mine")),
        report(reporter, "boredom", player=ann),
        report(reporter, "name"),
    ]
    assert {answer.status_code for answer in answers} == {400}
    report(client, "name", player=ann)
    assert not Case.objects.exists()


@pytest.mark.parametrize("odd", ["", "\0", "9" * 30, "-1", "é"])
def test_an_odd_id_is_no_server_error(reporter, odd):
    answers = [
        report(reporter, "name", **{each: odd}) for each in ("player", "league", "tournament")
    ]
    answers += [report(reporter, "cheating", game=odd)]
    answers += [report(reporter, "name", league="x", invitation=odd)]
    assert {answer.status_code for answer in answers} <= {400, 404}


def test_a_league_or_its_tournament_is_reported_only_by_who_can_see_it(reporter, sender, ann):
    league = owning.create(ann, "Ours")
    cup = make_tournament(ann, league=league)
    for subject in ({"league": league}, {"tournament": cup}):
        assert report(reporter, "name", **subject).status_code == 404
    assert report(reporter, "name", league=league, invitation=league.invitation).status_code == 302
    membership.join(league.invitation, sender)
    assert league.invitation not in reporter.get(league.get_absolute_url()).text
    for subject in ({"league": league}, {"tournament": cup}):
        assert report(reporter, "name", **subject).status_code == 302
    assert Report.objects.count() == 2


def test_the_reported_never_learn_who_sent_it_even_if_they_run_the_site(reporter, moderator):
    owner = make_user("owner", is_staff=True, is_superuser=True)
    league = owning.create(owner, "Ours")
    report(reporter, "name", league=league, invitation=league.invitation)
    report(reporter, "harassment", player=owner)
    assert "Nothing is waiting" in moderator.get(QUEUE).text
    for case in Case.objects.all():
        assert "Nothing was done" in settle(moderator, "dismiss", case)
    own = signed_in(owner)
    pages = [own.get(QUEUE).text, settle(own, "ban", case), settle(own, "dismiss", case)]
    assert "cannot ban yourself" in pages[1]
    assert not any("whistler" in each for each in (*pages, own.get(LOG).text, download(owner)))
    assert json.loads(download(owner))["reports"] == []


def test_the_senders_download_lists_their_reports_without_a_name(reporter, sender, daily):
    game = finish(make_user("hermit", private=True), daily, 0)
    report(reporter, "cheating", game=game)
    [sent] = json.loads(download(sender))["reports"]
    assert (sent["about"], sent["id"], sent["reason"]) == ("game", game.pk, "cheating")
    assert "hermit" not in download(sender) + reporter.get("/").text


def test_deleting_either_account_leaves_no_name(reporter, sender, moderator):
    rude = make_user("rudeness")
    report(reporter, "name", player=rude)
    report(reporter, "cheating", player=rude)
    changes.delete(sender)
    assert "1 player has reported this." in moderator.get(QUEUE).text
    settle(moderator, "dismiss", Case.objects.get(reason="name"))
    changes.delete(rude)
    assert not Case.objects.exists()
    assert "rudeness" not in str(list(LogEntry.objects.values_list()))


def test_a_moderator_renames_a_player_a_league_and_a_tournament(reporter, ann, bob, moderator):
    league, cup = owning.create(ann, "Ours"), make_tournament(ann)
    for subject in ({"player": ann}, {"tournament": cup}, {"league": league}):
        report(reporter, "name", invitation=league.invitation, **subject)
        [thing] = subject.values()
        assert "Type another" in settle(moderator, "rename", name=str(thing))
        assert "1 case waiting" in settle(moderator, "rename", name="")
        [card] = moderator.get(QUEUE).context["cards"]
        assert "Nothing is waiting" in settle(moderator, "rename", name=card.new_name)
        thing.refresh_from_db()
        assert str(thing) == card.new_name in moderator.get(LOG).text
    assert cup.pk not in moderator.get(LOG).text + moderator.get("/admin/").text
    report(reporter, "name", player=ann)
    assert "That name is taken" in settle(moderator, "ban", name="bob")
    assert User.objects.get(pk=ann.pk).is_active


def test_a_ban_from_a_games_case_takes_the_result_off_too(reporter, ann, daily, moderator):
    report(reporter, "cheating", game=(game := finish(ann, daily)))
    report(reporter, "harassment", player=ann)
    report(reporter, "name", player=ann)
    assert "Banned ann." in settle(moderator, "ban", game.cases.get())
    assert not play.reload(game).ranked
    report(reporter, "cheating", game=game)
    report(reporter, "cheating", player=ann)
    assert Case.objects.waiting().get().reason == "name"


def test_renaming_from_the_players_page_closes_the_case(reporter, ann, moderator):
    report(reporter, "name", player=ann)
    moderator.post(f"/admin/accounts/user/{ann.pk}/change/", {"username": "anne"})
    assert Case.objects.get().upheld


def test_closed_cases_are_purged_but_an_accepted_name_is_remembered(reporter, ann, bob, moderator):
    for reason in ("name", "cheating"):
        report(reporter, reason, player=ann)
        settle(moderator, "dismiss")
    report(reporter, "cheating", player=bob)
    cases.purge()
    assert Report.objects.count() == 3
    with time_machine.travel(timezone.now() + timedelta(days=cases.KEPT_DAYS, minutes=1)):
        cases.purge()
    kept = set(Case.objects.values_list("player", "reason", "reports__sender__username"))
    assert kept == {(ann.pk, "name", None), (bob.pk, "cheating", "whistler")}


def test_the_queue_is_paged_and_its_queries_do_not_grow(
    moderator, daily, django_assert_max_num_queries
):
    for number in range(14):
        cases.open_case("name", player := User.objects.create(username=f"player {number}"))
        cases.open_case("cheating", finish(player, daily, 0))
    with django_assert_max_num_queries(6):
        assert len(moderator.get(QUEUE).context["cards"]) == 25
    assert len(moderator.get(QUEUE, {"page": "2"}).context["cards"]) == 3
    assert moderator.get(QUEUE, {"page": "x"}).status_code == 200
    assert moderator.post(f"{QUEUE}{'9' * 30}/").status_code == 302
