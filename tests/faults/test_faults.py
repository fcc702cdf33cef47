"""Faults on the real stack, with two web processes. Each ends by comparing every acknowledged
move with the database: none lost, none applied twice."""

import signal
from contextlib import closing

import httpx

from tests.faults.checks import assert_nothing_lost_or_doubled
from tests.support.advisors import has_loaded_numba, helpers_of
from tests.support.clients import Visitor
from tests.support.factories import PASSWORD
from tests.support.processes import START_LIMIT
from tests.support.waiting import eventually


def restart(stack, index, how):
    old = stack.webs[index]
    old.send_signal(how)
    status = old.wait()
    stack.crowd.plays_on()
    stack.webs[index] = stack.serve("--no-prepare", port=httpx.URL(old.url).port)
    return status


def test_limits_are_shared_between_processes(serving):
    guessers = [Visitor(web.url) for web in serving.webs]
    Visitor(serving.webs[0].url).sign_up("target")
    for guesser in guessers * 5:
        guesser.post("/accounts/login/", data={"login": "target", "password": "a guess"})
    refused = guessers[0].post("/accounts/login/", data={"login": "target", "password": PASSWORD})
    assert "Too many failed login attempts" in refused.text


def test_players_outlive_a_killed_web_process_and_a_rolling_deploy(running):
    restart(running, 0, signal.SIGKILL)
    assert running.run("prepare").returncode == 0
    assert [restart(running, index, signal.SIGTERM) for index in (1, 0)] == [0, 0]
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)


def test_advisors_that_are_frozen_and_killed_cost_no_move_and_no_points(running):
    ann = Visitor(running.webs[0].url).sign_up("asker")
    with closing(ann.socket(ann.start(mode="practice")["game"])) as socket:
        socket.receive()
        eventually(lambda: socket.ask(type="hint", v=0)["type"] == "hint", START_LIMIT)
        assert socket.ask(type="move", v=0, move="sa")["v"] == 1
        advisors = [each for web in running.webs for each in helpers_of(web, "advisor")]
        assert len(advisors) == 2
        for advisor in advisors:
            advisor.suspend()
        socket.send(type="hint", v=1)
        running.crowd.plays_on()
        for advisor in advisors:
            advisor.kill()
        assert socket.receive()["code"] == "hints_busy"
        assert socket.ask(type="sync")["hints"] == 1
        # This stops the crowd, to which the new advisors would yield.
        assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)
        assert eventually(lambda: socket.ask(type="hint", v=1).get("hints"), START_LIMIT) == 2
    assert not any(map(has_loaded_numba, running.webs))


def test_without_redis_play_goes_on_and_live_updates_return_by_themselves(running):
    first, second = (web.url for web in running.webs)
    ann = Visitor(first).sign_up("watched")
    game = ann.start(mode="daily")["game"]
    playing, watching = ann.socket(game, first), ann.socket(game, second)
    state = playing.receive()
    watching.receive()

    def a_move_crosses_processes():
        nonlocal state
        state = playing.play(state, ["sa"])
        try:
            while f'"v":{state["v"]},' not in watching.connection.recv(2):
                pass
        except TimeoutError:
            return False
        return True

    def a_newcomer_plays(name):
        Visitor(first).sign_up(name)
        visitor = Visitor(second)
        visitor.post("/accounts/login/", data={"login": name, "password": PASSWORD})
        with closing(visitor.socket(visitor.start(mode="daily")["game"])) as socket:
            assert socket.play(socket.receive(), ["sa"])["v"] == 1
        assert "Redis does not answer" in visitor.http.get("/healthz").text
        running.crowd.plays_on()

    with closing(playing), closing(watching):
        eventually(a_move_crosses_processes)
        running.redis.process.send_signal(signal.SIGSTOP)
        a_newcomer_plays("frozen")
        running.redis.process.send_signal(signal.SIGCONT)
        eventually(a_move_crosses_processes)
        running.redis.stop()
        a_newcomer_plays("killed")
        running.redis.start()
        eventually(a_move_crosses_processes)
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)


def test_a_worker_killed_in_mid_mint_leaves_whole_dailies_and_two_more_finish_the_job(
    running, monkeypatch
):
    def dailies():
        return running.postgres.query(
            "SELECT number, count(g.id) FROM game_deal d LEFT JOIN game_game g ON g.deal_id = d.id "
            "AND mode = 'house' WHERE kind = 'daily' AND number > 4 GROUP BY number ORDER BY number"
        )

    monkeypatch.setitem(running.environment, "CALCULATION_DAILIES_AHEAD", "7")
    worker = running.start("worker")
    eventually(dailies, START_LIMIT)
    worker.kill()
    worker.wait()
    assert len(dailies()) < 4
    for _ in range(2):
        running.start("worker")
    # This stops the crowd, to which the workers would yield most of the processor.
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)
    eventually(lambda: len(dailies()) >= 4, START_LIMIT)
    assert dailies() == [(number, 4) for number in range(5, 9)]
