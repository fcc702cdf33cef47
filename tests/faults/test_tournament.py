"""500 players start a tournament within ten seconds, and a web process is killed among them."""

import asyncio
import csv
import io
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from statistics import median
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import WebSocketException

from benchmarks.load.players import Player, Refused
from game.engine import Level, Position
from tests.support.clients import Socket
from tests.support.waiting import eventually

PLAYERS, RUSH_SECONDS, DEALS = 500, 10, (1, 2)
# It only stops a hang.
LIMIT_SECONDS = 600


class Entrant(Player):
    """Plays each deal for a few moves. After any failure it tries the other web process."""

    def __init__(self, number, urls, session):
        self.urls = urls[::-1] if number % 2 else urls
        super().__init__(self.urls[0], session)
        self.name, self.rng = f"load{number}", random.Random(number)
        self.walks_away = number % 10 == 0
        self.game_on, self.acknowledged, self.waits, self.failures = {}, {}, [], []

    async def take_part(self, page):
        await asyncio.sleep(self.rng.uniform(0, RUSH_SECONDS))
        for deal in DEALS:
            pressed = time.monotonic()
            self.game_on[deal] = await self.insisting(self.press, f"{page}{deal}/start/")
            self.waits.append(time.monotonic() - pressed)
            self.acknowledged[deal], self.in_flight = [], None
            await self.insisting(self.play, deal, self.rng.randint(3, 12))

    async def insisting(self, step, *arguments):
        while True:
            try:
                return await step(*arguments)
            except (OSError, WebSocketException, Refused) as failure:
                self.failures.append(repr(failure))
                self.address = urlsplit(self.urls[len(self.failures) % 2])
                await asyncio.sleep(0.2)

    async def press(self, button):
        head, _ = await self.exchange("POST", button)
        if game := re.search(rb"(?i)location: /games/(\w+)/", head):
            return game[1].decode()
        assert not head or head.startswith(b"HTTP/1.1 503"), head
        raise Refused(head[:32])

    async def play(self, deal, length):
        moves, self.state = self.acknowledged[deal], {"game": self.game_on[deal]}
        last = length - (self.walks_away and deal == DEALS[-1])
        await self.sit_down()
        async with self.socket:
            while len(moves) < last:
                self.in_flight = self.in_flight or self.choice(is_last=len(moves) == length - 1)
                self.state = await self.ask(type="move", v=len(moves), move=self.in_flight)
                while self.state["v"] <= len(moves):
                    self.state = json.loads(await self.socket.recv())
                assert self.state["v"] == len(moves) + 1, "a move was applied twice"
                moves.append(self.in_flight)
                self.in_flight = None

    def choice(self, is_last):
        homes = [move for move in self.state["legal"] if move[1].isdigit()]
        return "resign" if is_last else self.rng.choice(homes or ["sa", "sb", "sc", "sd"])


def recount(entrants, stocks, cut_short):
    """(rank, name, total) from the moves that the players saw acknowledged, by the engine alone."""
    totals = Counter()
    for each in entrants:
        for deal, moves in each.acknowledged.items():
            if cut_short or moves[-1] == "resign":
                end = Position.start(stocks[deal], Level.CLASSIC).play_all(moves)
                totals[each.name] += end.score().total
    return {(1 + sum(t > own for t in totals.values()), name, own) for name, own in totals.items()}


def shell(stack, code):
    return stack.shell(f"from tests.support.tournaments import *; {code}")


async def rush(entrants, page, victim):
    async def kill_midway():
        while sum(bool(each.game_on) for each in entrants) < PLAYERS // 2:
            await asyncio.sleep(0.01)
        victim.kill()

    try:
        async with asyncio.timeout(LIMIT_SECONDS):
            await asyncio.gather(kill_midway(), *(each.take_part(page) for each in entrants))
    except TimeoutError:
        failures = Counter(failure for each in entrants for failure in each.failures)
        pytest.fail(f"The rush never ended. Players met: {failures.most_common(5)}", pytrace=False)


@pytest.mark.slow
def test_the_standings_equal_a_recount_after_a_rush_and_a_killed_web_process(stack):
    stack.seed()
    make_players = [sys.executable, "-m", "benchmarks.load.seeding", "players", str(PLAYERS)]
    sessions = subprocess.check_output(make_players, env=stack.environment, text=True).split()
    victim, survivor = (stack.serve("--no-prepare") for _ in range(2))
    page = shell(stack, "print(make_tournament(User.objects.earliest('pk')).get_absolute_url())")
    rounds = "SELECT r.number, cards FROM tournaments_round r JOIN game_deal d ON d.id = deal_id"
    stocks = dict(stack.postgres.query(rounds))
    entrants = [Entrant(n, [victim.url, survivor.url], key) for n, key in enumerate(sessions)]

    def downloaded():
        cookie = {"Cookie": f"sessionid={sessions[0]}"}
        sheet = httpx.get(f"{survivor.url}{page}csv/", headers=cookie, timeout=60, trust_env=False)
        _, *rows = csv.reader(io.StringIO(sheet.raise_for_status().text))
        return {(int(rank), name, int(total)) for rank, name, total, *_ in rows}

    with closing(Socket(survivor.url, f"/ws/boards{page}?size=200")) as watching:
        asyncio.run(rush(entrants, page, victim))
        assert downloaded() == recount(entrants, stocks, cut_short=False)

        shell(stack, "let_pass(Tournament.objects.get(), HOUR)")
        final = recount(entrants, stocks, cut_short=True)
        eventually(lambda: downloaded() == final)
        while (live := watching.ask(type="sync"))["phase"] != "finished":
            pass
    assert (live["players"], live["entrants"], len(live["entries"])) == (PLAYERS, PLAYERS, 200)
    assert {(line["rank"], line["player"], line["score"]) for line in live["entries"]} <= final

    logs = dict(stack.postgres.query("SELECT id, log FROM game_game WHERE mode <> 'practice'"))
    stored = {game: [move for move, _ in log if move != "expire"] for game, log in logs.items()}
    assert stored == {e.game_on[deal]: e.acknowledged[deal] for e in entrants for deal in DEALS}
    interrupted, waits = sum(bool(e.failures) for e in entrants), [e.waits[0] for e in entrants]
    assert interrupted > 0
    print(
        f"{len(stored)} games, {sum(map(len, stored.values()))} moves, {interrupted} players moved"
        f" over. A first Start took {median(waits):.2f} s at the median, {max(waits):.2f} at most."
    )
