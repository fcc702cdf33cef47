"""Private profiles and blocks. The routes come from the URLconf, so a new one is held to them."""

import json

import pytest
import time_machine
from django.test import Client

from accounts import export
from accounts.models import Block, User
from game.models import Game
from game.service.refusals import Refusal
from leaderboard.inbox import challenge_answers, news
from leaderboard.leagues import membership, owning
from leaderboard.models import Follow
from leaderboard.profiles import blocking
from leaderboard.races import rooms
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.races import game_of, make_room, running_race
from tests.support.results import listed, result
from tests.support.tournaments import HOUR, close, make_tournament, score
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NAME = "Zebulon"


def go_private(player):
    assert signed_in(player).post("/accounts/private/", {"private": "on"}).status_code == 302
    player.refresh_from_db()


def share_a_league(owner, *members):
    league = owning.create(owner, "Ours")
    for member in members:
        membership.join(league.invitation, member)
    return league


class WorldWithOneToHide(World):
    """`them` is in everything that `me` is, and holds a tournament and a room besides."""

    def __init__(self):
        super().__init__()
        self.them = self.others[0]
        self.them.username = NAME
        self.them.save()
        self.their_daily = Game.objects.get(player=self.them, deal=self.daily)
        challenge_answers.note(self.game, self.other_game)
        self.their_cup = make_tournament(self.them)
        for player in (self.them, self.me):
            score(player, self.their_cup, cards=3)
        close(self.their_cup)
        self.next_cup = make_tournament(self.them, wait=HOUR)
        self.next_cup.enrol(self.them.pk)
        self.their_room = make_room(self.them)
        self.their_league = owning.create(self.them, "Theirs")
        self.playing = start(self.them, make_deal())

    def pages(self):
        choices = [
            {},
            {"player_id": self.them.pk, "tournament_id": self.their_cup.pk},
            {"game_id": self.other_game.pk, "other_id": self.game.pk},
            {"game_id": self.their_daily.pk, "tournament_id": self.next_cup.pk},
            {"game_id": self.playing.pk, "race_id": self.their_room.pk},
            {"tournament_id": self.weekly.pk, "token": self.their_league.invitation},
            {"day": self.league.first_day},
        ]
        found = {path for chosen in choices for path in self.addresses(**chosen).values()}
        boards = {path for path in found if "daily" in path or "boards" in path or path == "/"}
        found |= {f"{path}?players={who}" for path in boards for who in ("all", "following")}
        return sorted(found | {"/together/?name=ebul", f"/games/{self.game.pk}/compare/?player="})

    def leaks_to(self, client):
        """The pages that name them, or lead to their profile or to a game not asked for."""
        games = list(Game.objects.filter(player=self.them).values_list("pk", flat=True))
        profile, line = f"/players/{self.them.pk}/", f'"player_id": {self.them.pk},'
        client.get(sent := f"/shared/{self.other_game.pk}/")
        found = set()
        for path in self.pages():
            text = client.get(path).getvalue().decode(errors="replace").replace(sent, "")
            if any(each in text and each not in path for each in (NAME, profile, line, *games)):
                found.add(path)
        return found


@pytest.fixture
def world():
    with time_machine.travel("2027-03-19 12:00Z"):
        yield WorldWithOneToHide()


@pytest.mark.slow
@pytest.mark.parametrize("who", ["guest", "former league mate", "superuser"])
def test_no_page_names_a_private_player_outside_their_leagues(world, who):
    viewer = make_user("boss", is_staff=True, is_superuser=True) if who == "superuser" else world.me
    client = Client() if who == "guest" else signed_in(viewer)
    membership.leave(world.league.pk, world.them)
    assert len(world.leaks_to(client)) > 25
    go_private(world.them)
    assert world.leaks_to(client) == set()


@pytest.mark.slow
def test_league_mates_see_a_private_player_as_before(world):
    client = signed_in(world.me)
    before = world.leaks_to(client)
    go_private(world.them)
    assert world.leaks_to(client) == before


@pytest.mark.slow
def test_only_the_list_of_blocks_names_a_blocked_player(world):
    client = signed_in(world.me)
    client.post(f"/players/{world.them.pk}/block/")
    assert world.leaks_to(client) == {"/accounts/blocked/"}


def test_a_private_player_keeps_their_rank_and_sees_their_own_name(daily, ann, bob):
    result(ann, daily, 9), result(bob, daily, 5)
    go_private(ann)
    assert listed(signed_in(bob), "daily/today") == [(1, "Private player"), (2, "bob")]
    assert listed(signed_in(ann), "daily/today") == [(1, "ann"), (2, "bob")]
    line = Client().get("/api/v1/leaderboards/daily/today").json()["entries"][0]
    assert (line["player_id"], line["game"]) == (None, None)
    signed_in(ann).post("/accounts/private/", {"private": "off"})
    assert listed(Client(), "week") == [(1, "ann"), (2, "bob")]


def test_one_live_board_gives_each_viewer_their_own_names(open_socket, daily, ann, bob):
    mate, blocker = make_user("mate"), make_user("blocker")
    share_a_league(ann, mate)
    go_private(ann)
    blocking.block(blocker, bob.pk)
    result(bob, daily, 5)
    sockets = [open_socket("/ws/boards/daily/today/", user) for user in (bob, mate, blocker)]
    for socket in sockets:
        socket.receive()
    result(ann, daily, 9)
    assert [[line["player"] for line in each.receive()["entries"]] for each in sockets] == [
        ["Private player", "bob"],
        ["ann", "bob"],
        ["Private player", "Blocked player"],
    ]


@pytest.mark.parametrize("players", ["friends", "following"])
def test_following_does_not_pick_a_private_player_out(daily, ann, bob, players):
    Follow.objects.create(follower=bob, followed=ann)
    result(ann, daily, 9)
    go_private(ann)
    assert listed(signed_in(bob), "daily/today", players=players) == []
    share_a_league(ann, bob)
    assert listed(signed_in(bob), "daily/today", players=players) == [(1, "ann")]


def test_blocking_does_not_pick_a_private_player_out(daily, ann, bob):
    Follow.objects.create(follower=bob, followed=ann)
    result(ann, daily, 9)
    go_private(ann)
    assert json.loads("".join(export.as_json(bob)))["following"] == ["Private player"]
    blocking.block(bob, ann.pk)
    assert listed(signed_in(bob), "daily/today") == [(1, "Private player")]
    assert json.loads("".join(export.as_json(bob)))["blocked"] == ["Private player"]


def test_a_block_closes_a_private_profile_to_a_league_mate(ann, bob):
    share_a_league(ann, bob)
    go_private(ann)
    assert signed_in(bob).get(f"/players/{ann.pk}/").status_code == 200
    blocking.block(ann, bob.pk)
    assert signed_in(bob).get(f"/api/v1/players/{ann.pk}").json()["code"] == ("private_player")


def test_a_private_replay_is_refused_before_it_can_cost_a_ranked_game(ann, bob):
    theirs, own = finish(ann, deal := make_deal(), 4), start(bob, deal)
    go_private(ann)
    for ask in (signed_in(bob).get, signed_in(bob).post):
        assert ask(f"/games/{theirs.pk}/replay/").status_code == 403
    assert signed_in(bob).get(f"/api/v1/games/{theirs.pk}/replay?unrank=1").status_code == 403
    assert Game.objects.get(pk=own.pk).ranked


def test_a_private_players_link_is_a_challenge_without_a_name(daily, ann, bob):
    sent, client = result(ann, daily, 9), signed_in(bob)
    go_private(ann)
    assert f"<b>{sent.score}</b> to beat" in client.get(f"/shared/{sent.pk}/").text
    page = client.get(f"/games/{result(bob, daily, 12).pk}/result/").text
    assert "You beat your friend" in page
    assert sent.pk not in page
    assert [item.kind for item in news.items_for(ann)] == ["answer"]


def test_a_block_ends_following_both_ways_and_keeps_it_ended(ann, bob):
    Follow.objects.bulk_create(
        [Follow(follower=ann, followed=bob), Follow(follower=bob, followed=ann)]
    )
    for _ in range(2):
        assert signed_in(ann).post(f"/players/{bob.pk}/block/").status_code == 302
    for one, other in ((ann, bob), (bob, ann)):
        assert signed_in(one).post(f"/players/{other.pk}/follow/").status_code == 403
    assert (Follow.objects.count(), Block.objects.count()) == (0, 1)
    signed_in(bob).post(f"/players/{ann.pk}/unblock/")
    assert Block.objects.count() == 1
    signed_in(ann).post(f"/players/{bob.pk}/unblock/")
    assert signed_in(bob).post(f"/players/{ann.pk}/follow/").status_code == 302


def test_a_blocked_player_cannot_challenge_by_a_link_or_an_answer(daily, ann, bob):
    blocking.block(ann, bob.pk)
    theirs, client = result(bob, daily, 9), signed_in(ann)
    client.get(f"/shared/{theirs.pk}/")
    own = result(ann, daily, 12)
    challenge_answers.note(own, theirs)
    assert "You beat" not in client.get(f"/games/{own.pk}/result/").text
    assert news.items_for(ann) == news.items_for(bob) == []


def test_a_blocked_player_cannot_join_a_room_or_call_for_a_rematch(ann, bob):
    race = running_race(ann, bob)
    for player in (ann, bob):
        play_moves(game_of(player, race), ["resign"])
    rooms.rematch(race, bob.pk)
    assert [item.kind for item in news.items_for(ann)] == ["rematch"]
    blocking.block(ann, bob.pk)
    assert news.items_for(ann) == []
    with pytest.raises(Refusal, match="cannot join"):
        rooms.join(make_room(ann), bob.pk)


@pytest.mark.parametrize(
    ("how", "code"), [("block", "not_watchable"), ("private", "private_player")]
)
def test_a_spectator_is_dismissed_at_once(open_socket, daily, ann, bob, how, code):
    finish(bob, daily, moves=0)
    game, client = start(ann, daily), signed_in(bob)
    socket = open_socket(f"/ws/games/{game.pk}/", bob)
    assert socket.receive()["type"] == "state"
    assert game.pk in client.get(f"/playing-now/{daily.number}/").text
    blocking.block(ann, bob.pk) if how == "block" else go_private(ann)
    assert socket.receive()["code"] == code
    assert client.get(game.get_absolute_url()).status_code == 403
    assert game.pk not in client.get(f"/playing-now/{daily.number}/").text


def test_blocks_have_limits(ann, bob, monkeypatch):
    bot = User.objects.create_user("tin", bot_account=True)
    client = signed_in(ann)
    monkeypatch.setattr(blocking, "MAX_BLOCKED", 1)
    wanted = (ann.pk, bot.pk, 10**6, bob.pk, bob.pk, make_user("cy").pk)
    statuses = [client.post(f"/players/{pk}/block/").status_code for pk in wanted]
    assert statuses == [400, 400, 404, 302, 302, 400]
    assert list(User.objects.filter(blockers__blocker=ann)) == [bob]
