import random
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client
from PIL import Image

from accounts import changes
from game import play
from game.deals import calendar
from game.deals.forgiving_stocks import STOCKS
from game.engine import Position, Status
from game.models import Encounter, Game
from leaderboard.models import Follow
from leaderboard.results.sharing import Picture
from solver_tasks.players.by_chips import play_by_chips, slipping
from tests.support.accounts import Tab
from tests.support.clients import signed_in
from tests.support.factories import (
    finish,
    make_deal,
    make_forgiving_deals,
    make_user,
    play_moves,
    start,
)
from tests.support.results import days_ago, result_on
from tests.support.tournaments import make_tournament, score
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def shared_text(game):
    return signed_in(game.player).get(f"/games/{game.pk}/result/").context["share_text"]


def link_of(game):
    return shared_text(game).splitlines()[-1]


def preview(link):
    page = BeautifulSoup(Client().get(link).text, "html.parser")
    return [page.find(property=f"og:{name}")["content"] for name in ("title", "description")]


def test_the_text_has_the_score_a_picture_and_the_streak_and_the_preview_the_score(daily):
    player = make_user("O'Neil")
    result_on(days_ago(1), player, cards=3)
    game = finish(player, daily)
    title, score, *picture, streak, _, link = shared_text(game).splitlines()
    assert (title, score) == ("Calculation solitaire, Daily #1", f"🏆 Won with {game.score} points")
    assert sum(1 if sign in "🟡🟢🔵🟣🟠" else 2 for sign in "".join(picture)) == 48
    assert streak == "🔥 2-day streak"
    assert preview(link) == [
        f"O'Neil scored {game.score} on Calculation Daily #1",
        f"{game.score} points · All 52 cards home. Can you beat it?",
    ]


def test_wins_on_one_deal_look_different():
    games = [play_by_chips(STOCKS[0], pick=slipping(0.25, random.Random(n))) for n in range(12)]
    pictures = [tuple(Picture.of(each).lines()) for each in games if each.status == Status.WON]
    assert len(set(pictures)) >= 0.75 * len(pictures) >= 6


def test_the_picture_is_the_same_whichever_cards_came_and_in_whatever_order():
    moves = ["sa", "sb", "sa", "sc", "sa", "sd", "sb"]
    pictures = set()
    for seed in range(20):
        rng = random.Random(seed)
        position = Position.start("".join(rng.sample(STOCKS[0], 48)))
        pictures.add(Picture.of(position.play_all(rng.sample(moves, len(moves)))))
    assert pictures == {(0, ((0, 3), (0, 2), (0, 1), (0, 1)))}


def test_the_picture_does_not_tell_which_foundation_or_turn_took_a_card():
    def starting_with(cards):
        rest = STOCKS[0]
        for card in cards:
            rest = rest.replace(card, "", 1)
        return Position.start(cards + rest)

    first = starting_with("23K").play_all(["s1", "s1", "sa"])
    second = starting_with("Q68").play_all(["sa", "s3", "s4"])
    assert Picture.of(first).lines() == Picture.of(second).lines() == ["🟨", "⚪"]


def image_of(game):
    page = BeautifulSoup(Client().get(link_of(game)).text, "html.parser")
    return Client().get(page.find(property="og:image")["content"])


def test_a_link_unfurls_with_an_image_of_its_own_result(ann, bob, daily):
    games = [finish(ann, daily), finish(bob, daily, 0), finish(ann, make_deal(level="expert"))]
    games.append(play_moves(start(bob, make_deal()), ["sa"] * 47 + ["resign"]))
    images = [image_of(game) for game in games]
    assert len({image.content for image in images}) == len(games)
    for image in images:
        assert (image["Content-Type"], "public" in image["Cache-Control"]) == ("image/png", True)
        assert Image.open(BytesIO(image.content)).size == (1200, 630)


def test_a_private_sites_image_is_for_members_and_no_shared_cache(ann, daily, settings):
    address, settings.PRIVATE = f"/shared/{finish(ann, daily).pk}/preview.png", True
    assert Client().get(address).status_code == 302
    assert "private" in signed_in(ann).get(address)["Cache-Control"]


def address_in_preview(client, path):
    tag = BeautifulSoup(client.get(path, follow=True).text, "html.parser").find(property="og:url")
    return tag and tag["content"]


@pytest.mark.parametrize("site_url", ["", "https://cards.example"])
def test_a_shared_page_names_its_own_address(ann, client, settings, site_url):
    settings.SITE_URL, game = site_url, finish(ann, make_deal())
    origin = site_url or "http://testserver"
    for path, named in {
        f"/shared/{game.pk}/?utm_source=chat": f"/shared/{game.pk}/",
        f"/challenges/{game.pk}/": f"/shared/{game.pk}/",
        f"/games/{game.pk}/replay/?move=3": f"/games/{game.pk}/replay/?move=3",
    }.items():
        assert address_in_preview(client, path) == origin + named


def test_every_link_to_pass_on_has_the_sites_own_address(db, requested_tasks, settings):
    settings.SITE_URL, world = "https://cards.example", World()
    client = signed_in(world.me)
    pages = [client.get(path).getvalue() for path in world.addresses().values()]
    assert sum(b"https://cards.example/" in page.partition(b"</head>")[2] for page in pages) >= 5
    assert not [page for page in pages if b"http://testserver" in page]


def test_a_page_whose_address_holds_a_secret_does_not_repeat_it(client):
    for path in ("/invitations/secret/", "/leagues/join/secret/", "/reminders/stop/secret/"):
        assert address_in_preview(client, path) is None


def main_buttons(tab):
    found = BeautifulSoup(tab.text, "html.parser").select("main .primary")
    return [each.get_text(strip=True) for each in found]


def result_of(tab, game):
    return tab.open(f"/games/{game.pk}/result/")


def test_a_friend_signs_up_with_the_score_in_sight_plays_that_deal_and_follows(ann, daily):
    sent = finish(ann, daily, 60)
    tab = Tab(link_of(sent))
    assert main_buttons(tab) == ["Play this deal"]
    assert f"to beat is <b>{sent.score}</b>" in tab.click("Play this deal").text
    assert "That name is taken" in tab.sign_up("ann").text
    assert f"<b>{sent.score}</b> to beat" in tab.sign_up("new").text
    assert (main_buttons(tab), Game.objects.count()) == (["Start"], 1)
    assert tab.press("Start").response.context["teaching"]

    game = play_moves(daily.games.get(player__username="new"), daily.solution)
    assert f"<b>{game.score}</b> to <b>{sent.score}</b>" in result_of(tab, game).text
    assert f"/games/{game.pk}/compare/{sent.pk}/" in tab.text
    assert tab.press("Follow").at == game.get_absolute_url()
    assert Follow.objects.filter(follower=game.player, followed=ann).exists()
    assert "Following" in result_of(tab, game).text

    sender = Tab("/inbox/", ann)
    assert f'href="/shared/{sent.pk}/"' in sender.text
    for address in (f"/games/{sent.pk}/result/", f"/shared/{sent.pk}/"):
        assert f"<b>{sent.score}</b> to <b>{game.score}</b>" in sender.open(address).text
    sender.press("Follow")
    assert Follow.objects.filter(follower=ann, followed=game.player).exists()
    assert "fell short" not in result_of(sender, sent).text


@pytest.mark.parametrize("wins", [True, False])
def test_a_newcomer_is_offered_the_first_game_and_is_led_back(ann, daily, wins):
    make_forgiving_deals()
    sent = finish(ann, daily)
    back = f'href="/shared/{sent.pk}/"'
    tab = Tab(link_of(sent)).press("Learn first")
    assert back in tab.open("/").text
    first = Game.objects.get(mode="coached")
    play_moves(first, first.deal.solution if wins else ["sa", "resign"])
    assert f'href="/accounts/signup/?next=/shared/{sent.pk}/"' in result_of(tab, first).text
    assert ("Learn first" in tab.open(link_of(sent)).text) == (not wins)


def test_the_first_game_is_not_offered_where_it_would_show_the_same_cards(ann):
    assert "Learn first" not in Tab(link_of(finish(ann, make_forgiving_deals()[0]))).text


def test_a_guest_follows_the_sender_by_signing_up(ann):
    deal = make_deal()
    tab = Tab(link_of(finish(ann, deal))).press("Play this deal")
    play_moves(deal.games.get(player=None), deal.solution)
    tab.open(link_of(deal.games.get(player=ann))).press("Follow").sign_up("new")
    assert "Following" in tab.text


def test_a_guest_who_signs_up_from_their_own_result_is_offered_the_daily(ann, daily):
    tab = Tab(link_of(finish(ann, make_deal(), 9))).press("Play this deal")
    game = Game.objects.get(player=None)
    play_moves(game, game.deal.solution)
    result = BeautifulSoup(tab.open(f"/games/{game.pk}/result/").text, "html.parser")
    assert "Start today" in tab.open(result.find("a", string="Sign up")["href"]).sign_up("new").text


def test_a_player_is_offered_their_own_next_step(ann, bob, daily):
    tab = Tab(link_of(finish(ann, daily)), bob)
    link = tab.at
    assert "Continue your game" in tab.press("Start").open(link).text
    finish(bob, daily, 0)
    assert main_buttons(tab.open(link)) == ["Compare"]
    assert main_buttons(Tab(link, ann)) == ["See your result"]


def test_a_level_deals_link_is_a_challenge_that_costs_no_ranked_attempt(ann, bob):
    make_deal()
    deal = make_deal()
    tab = Tab(link_of(finish(ann, deal, 60)), bob)
    assert not Encounter.objects.filter(player=bob).exists()
    tab.press("Play this deal")
    answer = play_moves(deal.games.get(player=bob), deal.solution)
    assert answer.ranked
    assert "You beat" in tab.open(f"/games/{answer.pk}/result/").text


def test_a_closed_daily_can_be_played_from_its_link(ann, daily):
    link = link_of(finish(ann, daily))
    with time_machine.travel(daily.public_at - timedelta(hours=1)):
        assert calendar.today() > daily.date
        assert main_buttons(Tab(link)) == ["Go to today's deal"]
    with time_machine.travel(daily.public_at):
        Tab(link).press("Play this deal")
    assert daily.games.get(player=None).mode == "archive"


def test_a_result_that_was_taken_off_or_hinted_says_so(ann, daily):
    play.charge_hint(start(ann, daily), 0)
    game = finish(ann, daily)
    play.take_off(game)
    assert "1 hint · unranked" in preview(link_of(game))[1]
    assert "1 hint · unranked" in shared_text(game)


@pytest.mark.parametrize("remove", [changes.delete, changes.ban])
def test_a_result_that_is_gone_still_offers_a_game(ann, daily, remove):
    link = link_of(finish(ann, daily))
    remove(ann)
    tab = Tab(link)
    assert (tab.response.status_code, ">ann<" in tab.text) == (404, False)
    assert tab.click("Play Calculation").at == "/"
    assert Client().get(f"{link}preview.png").status_code == 404


def test_no_game_in_progress_or_private_tournament_is_shown(ann, daily, client):
    private = score(ann, make_tournament(ann), cards=3)
    assert link_of(private) == "http://testserver/"
    for game_id in (private.pk, start(ann, daily).pk, "nothing"):
        response = client.get(f"/shared/{game_id}/")
        assert (response.status_code, "to beat" in response.text) == (404, False)
        assert client.get(f"/shared/{game_id}/preview.png").status_code == 404
