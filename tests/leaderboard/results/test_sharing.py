from html import unescape

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client

from accounts import changes
from game import play
from game.models import Encounter, Game
from leaderboard.results import summary
from tests.support.accounts import Tab
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.results import days_ago, result_on
from tests.support.tournaments import make_tournament, score

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def shared_text(game):
    return signed_in(game.player).get(f"/games/{game.pk}/result/").context["share_text"]


def link_of(game):
    return shared_text(game).splitlines()[-1]


def preview(link):
    page = BeautifulSoup(Client().get(link).text, "html.parser")
    return [page.find(property=f"og:{name}")["content"] for name in ("title", "description")]


def test_the_text_and_its_links_preview_give_the_bar_score_par_and_streak(daily):
    player = make_user("O'Neil")
    result_on(days_ago(1), player, cards=3)
    game = finish(player, daily)
    title, *facts, link = shared_text(game).splitlines()
    assert title == "Calculation Daily #1"
    assert facts == ["🟩" * 10 + " Won!", f"{game.score} points · par 800", "🔥 2-day streak"]
    assert preview(link) == [
        f"O'Neil scored {game.score} on Calculation Daily #1",
        f"{' · '.join(facts)}. Can you beat it?",
    ]


def address_in_preview(client, path):
    tag = BeautifulSoup(client.get(path, follow=True).text, "html.parser").find(property="og:url")
    return tag and tag["content"]


@pytest.mark.parametrize("site_url", ["", "https://cards.example"])
def test_a_shared_page_names_its_own_address(ann, client, settings, site_url):
    settings.SITE_URL, game = site_url, finish(ann, make_deal())
    origin, challenge = site_url or "http://testserver", f"?challenge={game.pk}"
    for path, named in {
        f"/shared/{game.pk}/?utm_source=chat": f"/shared/{game.pk}/",
        f"/challenges/{game.pk}/": game.deal.get_absolute_url() + challenge,
        f"/games/{game.pk}/replay/?move=3": f"/games/{game.pk}/replay/?move=3",
    }.items():
        assert address_in_preview(client, path) == origin + named


def test_a_page_whose_address_holds_a_secret_does_not_repeat_it(client):
    for path in ("/invitations/secret/", "/leagues/join/secret/", "/reminders/stop/secret/"):
        assert address_in_preview(client, path) is None


def test_single_foundations_are_told_only_once_the_deal_is_public(ann, daily):
    game = finish(ann, daily, 60)
    heights = " · ".join(map(str, game.position.view().foundations))
    link = link_of(game)
    for viewer in (Client(), signed_in(ann)):
        assert heights not in viewer.get(link).text + shared_text(game)
    with time_machine.travel(daily.public_at):
        assert f"Foundations {heights}\n" in summary.share_text(game, link)
        assert heights in preview(link)[1]


def test_a_guest_plays_a_level_deal_at_once(ann, daily):
    level, game = make_deal(), finish(ann, daily, 60)
    tab = Tab(link_of(game))
    assert f"<b>{game.score}</b> to beat" in tab.text
    assert tab.press("Try a practice deal").at == level.games.get(player=None).get_absolute_url()


def test_signing_up_there_lands_on_todays_start_and_starts_nothing(ann, daily):
    link = link_of(finish(ann, daily))
    refused = Tab(link).sign_up("ann").text
    assert "That name is taken" in refused
    assert 'name="next" value="/daily/today/"' in refused
    assert "Start today's deal" in unescape(Tab(link).sign_up("new").text)
    assert Game.objects.count() == 1


def test_a_guest_who_signs_up_from_their_own_result_lands_there_too(ann, daily):
    make_deal()
    tab = Tab(f"/shared/{finish(ann, daily, 9).pk}/").press("Try a practice deal")
    game = Game.objects.get(player=None)
    play_moves(game, ["resign"])
    result = BeautifulSoup(tab.open(f"/games/{game.pk}/result/").text, "html.parser")
    assert "Start today" in tab.open(result.find("a", string="Sign up")["href"]).sign_up("new").text


def test_a_player_is_offered_their_own_next_step(ann, bob, daily):
    tab = Tab(link_of(finish(ann, daily)), bob)
    link = tab.at
    assert "Continue your game" in tab.press("Start today").open(link).text
    finish(bob, daily, 0)
    assert "See your result" in tab.open(link).text


def test_a_level_deals_link_is_a_challenge_that_costs_no_ranked_attempt(ann, bob):
    make_deal()
    deal = make_deal()
    tab = Tab(link_of(finish(ann, deal, 60)), bob)
    assert not Encounter.objects.filter(player=bob).exists()
    tab.press("Play the same cards")
    answer = play_moves(deal.games.get(player=bob), deal.solution)
    assert answer.ranked
    assert "You beat" in tab.open(f"/games/{answer.pk}/result/").text


def test_a_closed_daily_can_be_played_from_its_link(ann, daily):
    link = link_of(finish(ann, daily))
    assert "same cards" not in Tab(link).text
    with time_machine.travel(daily.public_at):
        Tab(link).press("Play the same cards")
    assert daily.games.get(player=None).mode == "archive"


def test_a_result_that_was_taken_off_or_hinted_says_so(ann, daily):
    play.charge_hint(start(ann, daily), 0)
    game = finish(ann, daily)
    play.take_off(game)
    assert "1 hint · unranked" in preview(link_of(game))[1]
    assert "with one hint, unranked" in Tab(link_of(game)).text


@pytest.mark.parametrize("remove", [changes.delete, changes.ban])
def test_a_result_that_is_gone_still_offers_a_game(ann, daily, remove):
    make_deal()
    link = link_of(finish(ann, daily))
    remove(ann)
    tab = Tab(link)
    assert (tab.response.status_code, ">ann<" in tab.text) == (404, False)
    assert tab.press("Try a practice deal").at.startswith("/games/")


def test_no_game_in_progress_or_private_tournament_is_shown(ann, daily, client):
    private = score(ann, make_tournament(ann), cards=3)
    assert link_of(private) == "http://testserver/"
    for game_id in (private.pk, start(ann, daily).pk, "nothing"):
        response = client.get(f"/shared/{game_id}/")
        assert (response.status_code, "to beat" in response.text) == (404, False)
