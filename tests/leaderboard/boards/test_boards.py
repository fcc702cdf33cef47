from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.deals import calendar
from game.models import Game
from leaderboard.leagues import membership, owning
from leaderboard.models import Standing
from leaderboard.profiles import people
from tests.support.clients import signed_in
from tests.support.factories import make_daily, make_deal, make_user, play_moves
from tests.support.results import days_ago, listed, noon_of, result, result_on

BOARDS = ("daily/today", "week", "month", "all")
CARDS = (3, 5, 3, 0, 3, 5, 1, 3, 0, 2, 3, 1, 4, 3)


@pytest.fixture
def crowd(daily):
    """The (rank, name) pairs of players who finished in the order of their names."""
    for number, cards in enumerate(CARDS):
        result(make_user(f"p{number:02}"), daily, cards)
    ranks = [1 + sum(other > cards for other in CARDS) for cards in CARDS]
    return sorted((rank, f"p{number:02}") for number, rank in enumerate(ranks))


def test_equal_scores_share_a_rank_across_pages_of_any_size(client, crowd):
    for board, size in zip(BOARDS, (4, 1, 50, 3), strict=True):
        pages = range(1, len(crowd) // size + 3)
        assert [e for page in pages for e in listed(client, board, page=page, size=size)] == crowd


def test_around_me_shows_five_lines_on_either_side(client, crowd, django_user_model):
    for place, (rank, name) in enumerate(crowd):
        client.force_login(django_user_model.objects.get(username=name))
        board = BOARDS[place % len(BOARDS)]
        assert listed(client, board, around="me") == crowd[max(0, place - 5) : place + 6]
        answer = client.get("/api/v1/leaderboards/week?around=me&size=4").json()
        assert (answer["me"]["rank"], answer["page"]) == (rank, place // 4 + 1)


def test_around_me_starts_at_the_top_for_someone_without_a_result(ann, crowd):
    assert listed(signed_in(ann), "week", around="me", size=3) == crowd[:3]


def test_periods_sum_by_the_deals_date_in_iso_weeks(client, ann):
    days = [date(2020, 12, 27), date(2020, 12, 28), date(2021, 1, 3), date(2021, 1, 4)]
    scores = [result_on(day, ann, cards).score for cards, day in enumerate(days, start=1)]

    def total(span, day):
        (entry,) = client.get(f"/api/v1/leaderboards/{span}", {"day": day}).json()["entries"]
        assert "game" not in entry
        return entry["score"]

    assert total("week", "2020-12-27") == scores[0]
    assert total("week", "2021-01-01") == scores[1] + scores[2]
    assert total("month", "2020-12-01") == scores[0] + scores[1]
    assert total("month", "2021-01-31") == scores[2] + scores[3]
    assert total("all", "today") == sum(scores)
    assert "Week 53" in client.get("/boards/week/2021-01-01/").text


def test_no_hints_leaves_out_the_hinted_games_only(client, ann, bob, daily):
    unhinted = result_on(days_ago(1), ann, cards=1)
    result(ann, daily, cards=20, hint=True)
    result(bob, daily, cards=3)

    assert listed(client, "daily/today") == listed(client, "all") == [(1, "ann"), (2, "bob")]
    assert listed(client, "daily/today", hints="none") == [(1, "bob")]
    last = client.get("/api/v1/leaderboards/all?hints=none").json()["entries"][1]
    assert (last["player"], last["score"], last["games"]) == ("ann", unhinted.score, 1)
    assert "1 hint" in client.get("/boards/all/").text


def test_following_ranks_the_viewer_among_those_followed(ann, bob, daily):
    cy, di = make_user("cy"), make_user("di")
    level = make_deal()
    for deal in (daily, level):
        for player, cards in ((di, 9), (bob, 4), (cy, 4), (ann, 1)):
            result(player, deal, cards)
    people.follow(ann, bob)
    people.follow(ann, cy)
    people.follow(di, ann)

    for board in (*BOARDS, f"levels/classic/{level.number}"):
        shown = listed(signed_in(ann), board, players="following")
        assert shown == [(1, "bob"), (1, "cy"), (3, "ann")]


def test_following_needs_an_account(client, daily):
    answer = client.get("/api/v1/leaderboards/week?players=following")
    assert (answer.status_code, answer.json()["code"]) == (403, "sign_in_required")
    assert client.get("/boards/week/?players=following").url.startswith("/accounts/login/")


def test_a_race_touches_no_board_and_is_shared_without_its_private_page(ann):
    deal = make_deal("race")
    game = Game.objects.create(
        deal=deal, player=ann, mode="race", deadline=calendar.next_daily_at()
    )
    play_moves(game, ["resign"])

    shared = signed_in(ann).get(f"/games/{game.pk}/result/").context["share_text"]

    assert shared.endswith("\nhttp://testserver/")
    assert not Standing.objects.exists()


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/boards/week/soon/", 400),
        ("/boards/week/9999-12-31/", 404),
        ("/boards/month/0001-01-01/", 404),
        ("/boards/all/?page=0", 400),
        ("/boards/all/?page=99999999999999999999", 400),
        ("/boards/all/?page=999999999&size=200", 200),
        ("/boards/all/?hints=%00", 400),
        ("/daily/today/?size=201", 400),
        ("/api/v1/leaderboards/year", 400),
        ("/api/v1/leaderboards/week?day=9999-12-31", 404),
        ("/api/v1/leaderboards/levels/classic/99999999999999999999", 404),
        ("/players/99999999999999999999999/", 404),
        ("/together/?name=%00", 200),
    ],
)
def test_odd_addresses_get_an_answer(client, daily, address, status):
    assert client.get(address).status_code == status


@pytest.mark.slow
def test_pages_run_as_many_queries_for_a_crowd_as_for_two(ann, bob):
    with noon_of(days_ago(70)):
        league = owning.create(ann, "Club")
    level, days = make_deal(), [days_ago(back) for back in (0, 2, 9, 65)]
    for day in days:
        make_daily(day)

    def add(player):
        with noon_of(days_ago(70)):
            membership.join(league.invitation, player)
        if player != ann:
            people.follow(ann, player)
        result(player, level, cards=1)
        for day in days:
            result_on(day, player, cards=1)

    boards = ["/daily/today/", "/boards/week/", "/boards/month/", "/boards/all/"]
    boards += [level.get_absolute_url(), *(f"/api/v1/leaderboards/{board}" for board in BOARDS)]
    boards += [f"/leagues/{league.pk}/{span}/today/" for span in ("day", "week", "month")]
    filters = ("", "?hints=none", "?players=following", "?size=1&page=2")
    addresses = [board + chosen for board in boards for chosen in filters]
    addresses += [
        "/",
        "/together/?name=b",
        f"/players/{ann.pk}/",
        f"/leagues/{league.pk}/settings/",
    ]
    client = signed_in(ann)

    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200
        return len(captured)

    add(ann)
    add(bob)
    for_two = {address: queries(address) for address in addresses}
    for number in range(8):
        add(make_user(f"b{number}"))
        owning.create(ann, f"Club {'x' * (number + 1)}")
        result(ann, make_deal(), cards=0)

    assert {address: queries(address) for address in addresses} == for_two
