"""Boards' pages with their cache on. Nothing here tells it of a change, as on another process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.core.cache import caches
from django.test import Client
from django.utils import timezone, translation

import config.settings
from accounts import changes
from accounts.models import User
from frontend.templatetags import boards as tags
from game import play
from leaderboard.boards import recent
from leaderboard.leagues import membership, owning
from leaderboard.profiles import blocking
from tests.support.clients import signed_in
from tests.support.factories import make_user, start
from tests.support.results import listed, result

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

TODAY = "/daily/today/?players=all"
BOARDS = [TODAY, "/boards/week/?players=all"]


@pytest.fixture(autouse=True)
def clock(settings):
    """It stands still, so what is kept lasts until a test moves it on."""
    settings.CACHES = config.settings.CACHES
    with time_machine.travel(timezone.now().replace(hour=12), tick=False) as traveller:
        yield traveller
    caches["recent"].clear()


@pytest.fixture
def field(daily):
    """Three results, the best first."""
    return [result(make_user(name), daily, cards) for name, cards in [("x", 9), ("y", 6), ("z", 3)]]


def page_for(user, address=TODAY):
    response = (signed_in(user) if user else Client()).get(address)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def lines(page):
    """As "1 ann", with a star for the reader's own."""
    return [
        f"{row.td.text} {row.bdi.text}{'*' * ('mine' in row.get('class', []))}"
        for row in page.select("tr[data-player]")
    ]


def counts(page, players):
    return f"{players} player" in page.select_one(".stepper").text


@pytest.mark.parametrize("board", BOARDS)
def test_others_results_show_within_a_second(board, field, daily, ann, bob, clock):
    assert lines(page_for(None, board)) == ["1 x", "2 y", "3 z"]
    result(ann, daily, 7)
    for reader in (None, bob, field[0].player):
        assert len(lines(page_for(reader, board))) == 3
    clock.shift(timedelta(seconds=1))
    assert lines(page_for(None, board)) == ["1 x", "2 ann", "3 y", "4 z"]


def test_the_api_and_sync_are_exact(field, daily, ann, client):
    page_for(None)
    result(ann, daily, 12)
    assert listed(client, "daily/today")[0] == (1, "ann")
    assert client.get("/daily/today/sync/").json()["players"] == 4


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("query", "cards", "expected"),
    [
        ("size=2", 7, ["1 x", "2 ann*"]),
        ("size=2", 4, ["1 x", "2 y", "3 ann*"]),
        ("size=2", 6, ["1 x", "2 y", "2 ann*"]),
        ("size=9", 0, ["1 x", "2 y", "3 z", "4 ann*"]),
        ("size=2&page=2", 12, ["3 y", "4 z", "1 ann*"]),
        ("size=2&hints=none", 12, ["1 ann*", "2 x"]),
    ],
)
def test_a_player_sees_their_result_come_and_go_at_once(
    board, query, cards, expected, field, daily, ann, clock
):
    address = f"{board}&{query}"
    before = lines(page_for(ann, address))
    clock.shift(timedelta(milliseconds=1))
    game = result(ann, daily, cards)
    assert lines(page := page_for(ann, address)) == expected
    assert counts(page, 4)

    caches["recent"].clear()
    page_for(None, address)
    play.take_off(game)
    assert lines(page := page_for(ann, address)) == before
    assert counts(page, 3)


def test_an_empty_board_does_not_say_that_it_ends_before_its_first_page(daily, ann, bob):
    page_for(None)
    result(bob, daily, 1)
    assert "Nobody has finished yet" in page_for(ann).text


def test_a_reader_leaves_nothing_of_theirs_for_the_next(field, daily, ann):
    x, y, z = (game.player for game in field)
    membership.join(owning.create(x, "Ours").invitation, y)
    User.objects.filter(pk=y.pk).update(private=True)
    blocking.block(x, z.pk)
    for _ in range(2):
        assert lines(page := page_for(x)) == ["1 x*", "2 y", "3 Blocked player"]
        assert len(page.select(".watch a")) == 2
        assert lines(page_for(y)) == ["1 x", "2 y*", "3 z"]
        assert lines(page_for(z)) == ["1 x", "2 Private player", "3 z*"]
        for stranger in (ann, None):
            assert lines(page := page_for(stranger)) == ["1 x", "2 Private player", "3 z"]
            assert not any(game.pk in str(page) for game in field)


def test_each_reader_gets_a_form_of_their_own(daily, ann, bob):
    for player in (ann, bob):
        client = Client(enforce_csrf_checks=True)
        client.force_login(player)
        form = BeautifulSoup(client.get(TODAY).text, "html.parser").select_one("main form")
        fields = {each["name"]: each.get("value", "") for each in form.select("input")}
        assert client.post(form["action"], fields).status_code == 302


def test_a_block_takes_effect_at_once(field, daily, ann, bob):
    x = field[0].player
    tables = [start(player, daily).pk for player in (ann, bob)]
    assert all(pk in str(page_for(x)) for pk in tables)
    blocking.block(x, field[1].player_id)
    blocking.block(x, ann.pk)
    blocking.block(bob, x.pk)
    assert lines(page := page_for(x)) == ["1 x*", "2 Blocked player", "3 z"]
    assert not any(pk in str(page) for pk in tables)
    assert all(pk in str(page_for(field[2].player)) for pk in tables)


def test_a_changed_account_is_stale_for_a_second_at_most(field, daily, ann, clock):
    x, y, z = (game.player for game in field)
    result(ann, daily, 0)
    page_for(None)
    changes.rename(x, "xavier")
    User.objects.filter(pk=y.pk).update(private=True)
    changes.ban(z)
    changes.delete(ann)
    clock.shift(timedelta(seconds=1))
    assert lines(page := page_for(None)) == ["1 xavier", "2 Private player", "3 z"]
    assert [link.bdi.text for link in page.select("a.who[href]")] == ["xavier"]


def test_a_guest_costs_no_query_and_a_finisher_no_reading_of_the_board(
    field, client, django_assert_num_queries
):
    last, address = signed_in(field[2].player), f"{TODAY}&size=2"
    last.get(address)
    with django_assert_num_queries(0):
        client.get(address)
    # The session, the account, friends, their attempt, their place, their line and their blocks.
    with django_assert_num_queries(7):
        last.get(address)


def test_rows_are_rendered_once_for_each_language(field, monkeypatch):
    context = {"page": (page := Client().get(TODAY).context["page"])}
    monkeypatch.setattr(tags, "render_to_string", lambda *_: translation.get_language())
    assert "<tr" in tags.rows(context, page.entries)
    with translation.override("fr"):
        assert tags.rows(context, page.entries) == "fr" * 3
    tags._row.cache_clear()


def test_what_is_kept_is_bounded_whatever_is_asked_for(daily, client):
    cache = caches["recent"]
    for query in ("page=2", "page=999", "size=200", "bots_page=7&page=3"):
        client.get(f"{TODAY}&{query}")
    assert not [key for key in cache._cache if "top:" in key or "bots:" in key]
    for number in range(500):
        recent.recently(f"key{number}", list)
    assert len(cache._cache) <= 100


def test_readers_who_come_together_read_once(monkeypatch):
    monkeypatch.setattr(recent, "LONGEST_WAIT_SECONDS", 60)
    caches["recent"].set("board", "old")
    together, seen, reads = threading.Barrier(4), threading.local(), []

    def will_do(kept):
        """Holds each reader until all four have found the old value."""
        if not hasattr(seen, "once"):
            seen.once = together.wait(60)
        return kept == "new"

    def read():
        reads.append(1)
        return "new"

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: recent.recently("board", read, will_do), range(4)))
    assert (answers, len(reads)) == (["new"] * 4, 1)
