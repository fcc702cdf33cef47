"""Seeded and quick. FUZZ_EXAMPLES=5000 makes it a long, unseeded run."""

import contextlib
import json
import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from game import engine
from game.engine.view_reader import read_view
from game.models import Game
from game.service import limits
from game.study import records
from game.text_files import content_lines, looks_like_deal
from tests.support.clients import session_of
from tests.support.factories import finish, make_deal, play_moves, start

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))


def fuzz(quick):
    return settings(
        max_examples=EXAMPLES or quick,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def mutations_of(text):
    def splice(start, length, patch):
        return (text[:start] + patch + text[start + length :]).encode(errors="surrogatepass")

    return st.builds(splice, st.integers(0, len(text)), st.integers(0, 5), st.text(max_size=4))


def stored(*games):
    return list(Game.objects.filter(pk__in=[game.pk for game in games]).order_by("pk").values())


@fuzz(300)
@given(st.binary() | mutations_of(engine.STOCK_CARDS))
def test_a_deal_is_read_whole_or_refused(data):
    for _, line in content_lines(data):
        looks_like_deal(line)
        with contextlib.suppress(engine.InvalidDeal):
            assert sorted(engine.parse_deal(line)) == sorted(engine.STOCK_CARDS)


VIEW = engine.Position.start(engine.STOCK_CARDS).play_all(["sa", "a1", "sb"]).view().to_json()


@fuzz(300)
@given(st.sampled_from(list(VIEW)), anything)
def test_a_view_is_read_as_written_or_refused(field, value):
    with contextlib.suppress(engine.InvalidView):
        assert read_view(VIEW | {field: value}).to_json() == VIEW | {field: value}


def test_a_record_is_played_by_the_rules_or_refused(ann):
    @fuzz(300)
    @given(st.binary() | mutations_of(records.write_record(finish(ann, make_deal(), 20))))
    def check(data):
        with contextlib.suppress(records.InvalidRecord, records.BadMove):
            end = records.play_record(records.read_record(data))
            assert end.layout.home + len("".join(end.layout.piles)) == 4 + end.placed

    check()


@pytest.mark.parametrize("sender", ["owner", "spectator"])
def test_no_socket_message_fails_the_server_or_moves_wrongly(
    open_socket, ann, bob, sender, monkeypatch
):
    monkeypatch.setattr(limits.MessageBudget, "PER_SECOND", 10**6)
    game = play_moves(start(ann, make_deal()), ["sa"])
    before = stored(game)
    socket = open_socket(f"/ws/games/{game.pk}/", ann if sender == "owner" else bob)
    socket.receive()
    # At the current v the owner's message could be a real move.
    v = st.integers(0, 2) | anything
    messages = st.fixed_dictionaries(
        {"type": st.sampled_from(["move", "hint", "sync"]) | anything},
        optional={
            "v": v.filter(lambda v: sender != "owner" or type(v) is not int or v != 1),
            "move": st.sampled_from(["sa", "a1", "undo", "resign"]) | anything,
        },
    )

    @fuzz(200)
    @given(
        st.text()
        | st.binary()
        | (messages | anything).map(json.dumps).filter(lambda m: len(m) < 4000)
    )
    def check(frame):
        socket.connection.send(frame)
        answer = socket.receive()
        assert answer["type"] in ("state", "error")
        assert answer.get("code") not in ("server_error", "unavailable")

    check()
    assert stored(game) == before


@pytest.mark.slow
def test_no_api_request_fails_the_server_or_changes_a_game(site, daily, ann, bob, requested_tasks):
    level = make_deal()
    games = [play_moves(start(bob, daily), ["sa"]), finish(bob, level), finish(ann, level, 9)]
    before = stored(*games)
    token = "c" * 32
    headers = {"Cookie": f"sessionid={session_of(ann)}; csrftoken={token}", "X-CSRFToken": token}
    schema = schemathesis.openapi.from_url(f"{site}/api/v1/openapi.json")
    real = {"game_id": [game.pk for game in games], "day": ["today"], "level": ["classic"]}
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) >= 7

    for operation in operations:

        @fuzz(25)
        @given(st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode)), st.randoms())
        def check(case, rng):
            for name in sorted(real.keys() & case.path_parameters.keys()):
                if rng.random() < 0.5:
                    case.path_parameters[name] = rng.choice(real[name])
            response = case.call(headers=headers)
            # 503 is the documented answer of a pool that has run dry.
            if response.status_code != 503 or response.json()["code"] != "pool_empty":
                case.validate_response(
                    response, checks=[not_a_server_error, response_schema_conformance]
                )

        check()
    assert stored(*games) == before
