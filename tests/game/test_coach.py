import random

import pytest

from benchmarks.players.coached import play_coached
from game import advisor, play
from game.advisor import coach
from game.engine import STOCK_CARDS, Level, Position, shuffled_deal
from game.models import Game
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves, start

pytestmark = pytest.mark.usefixtures("requested_tasks")


def post(client, path, **body):
    return client.post(f"/api/v1/{path}", body, "application/json").json()


@pytest.fixture
def ask(client, db):
    """Send a message about a guest's new coached game, whose stock begins 2 3 4 5."""
    make_deal(cards=STOCK_CARDS)
    state = post(client, "games", mode="coached")
    assert (state["mode"], state["ranked"]) == ("coached", False)
    return lambda **message: post(client, f"games/{state['game']}/messages", **message)


def test_hints_are_free_and_rate_every_card_move(ask):
    state = ask(type="move", v=0, move="s1")
    hint = ask(type="hint", v=1)
    assert (hint["score"], hint["hints"]) == (15, 0)
    assert {each["move"] for each in hint["options"]} == set(state["legal"]) - {"resign"}
    assert hint["options"][0] == {"move": hint["move"], "chance": hint["chance"]}
    assert ask(type="hint", v=1) == hint


def test_a_costly_move_is_stopped_unmade_and_the_player_can_insist(ask):
    v = 0
    while (answer := ask(type="move", v=v, move="sa", ask_coach=True))["type"] == "state":
        v = answer["v"]
    assert (answer["type"], answer["v"], answer["move"], v > 0) == ("objection", v, "sa", True)
    assert answer["chance"] < answer["best_chance"]
    assert len(answer["reason"].split()) < 20
    assert answer["cards"]
    options = {each["move"]: each["chance"] for each in ask(type="hint", v=v)["options"]}
    assert options[answer["better"]] > (answer["chance"] + answer["best_chance"]) / 2
    assert Game.objects.get().v == v
    assert ask(type="move", v=v, move="sa")["v"] == v + 1


def test_stale_illegal_and_other_moves_get_their_usual_answers(ask):
    assert ask(type="move", v=7, move="sa", ask_coach=True)["v"] == 0
    assert "refused" in ask(type="move", v=0, move="s3", ask_coach=True)
    assert ask(type="move", v=0, move="resign", ask_coach=True)["status"] == "resigned"


def test_other_games_have_no_coach(ann, daily):
    path = f"games/{start(ann, daily).pk}/messages"
    client = signed_in(ann)
    assert post(client, path, type="move", v=0, move="sa", ask_coach=True)["code"] == "no_coach"
    assert "options" not in post(client, path, type="hint", v=0)


def test_a_coached_game_is_on_a_new_deal_and_counts_as_seeing_it(ann):
    met, new, client = make_deal(), make_deal(), signed_in(ann)
    attempt = start(ann, met)
    assert Game.objects.get(pk=post(client, "games", mode="coached")["game"]).deal == new
    assert (play.reload(attempt).ranked, start(ann, new).ranked) == (True, False)
    assert post(client, "games", mode="coached", number=met.number)["code"] == "would_unrank"
    post(client, "games?unrank=1", mode="coached", number=met.number)
    assert not play.reload(attempt).ranked


def test_going_back_keeps_the_coach(ann):
    game = play.start_fork(Viewer(ann.pk), make_deal(cards=STOCK_CARDS), [], coach=True)
    game = play_moves(game, ["sa"] * 30)
    signed_in(ann).post(f"/games/{game.pk}/go-back/")
    assert Game.objects.playing().get().rules.coach


def test_every_move_that_locks_the_piles_is_stopped_if_a_win_was_left():
    rng, stopped = random.Random(3), 0
    for _ in range(12):
        position = Position.start(shuffled_deal(rng))
        while not advisor.find_lock(position.view()):
            before, move = position.view(), rng.choice(position.card_moves())
            position = position.play(move)
        if advisor.advise(before).chance:
            assert coach.objection_to(before, move, [[None] * len(pile) for pile in before.piles])
            stopped += 1
    assert stopped > 5


def test_the_coach_is_quiet_and_its_advice_wins():
    rng = random.Random(8)
    games = [play_coached(shuffled_deal(rng), Level.CLASSIC) for _ in range(6)]
    assert sum(game.stops for game in games) <= 3 * len(games)
    assert sum(game.end.score().won for game in games) >= 5
