"""The parts of a run. Each notes its figures as docs/contributing/figures.md names them."""

import argparse
import asyncio
import math
import random
from collections.abc import Sequence

from benchmarks.other_commit import Figures

from . import daily, rush
from .players import Echoer, Player, Refused
from .seeding import GAME_LENGTH
from .site import Site
from .traffic import Action, Tally, at_rate, flat_out, loading, reloading

# The first two have the site to themselves. The others share players who are at a table.
APART = ("rush", "pages")
PARTS = (*APART, "starts", "turns", "moves", "beside", "flood", "crowd", "cycles", "overload")
STARTS_A_SECOND = 100
TURNS, TURNS_A_SECOND = 500, 50
PAGES_AT_ONCE = 16
SATURATING_MOVES = 8  # for each player
READERS = 100
ASKERS = 200
REVIEWS_A_SECOND = 1
CYCLE_ROUNDS = 5
# Between a newcomer's moves. It is short so that the load has settled within a stretch.
THINKING_SECONDS = 0.25


class Scenario:
    def __init__(self, site: Site, options: argparse.Namespace) -> None:
        self.site, self.options, self.seconds = site, options, options.seconds
        self.figures: Figures = {}
        self.note("A warm web process, MB", site.web.megabytes() / len(site.webs))
        self.note("All our processes then, MB", site.product.megabytes())
        self._finishers: list[Player] = []

    def note(self, name: str, figure: float) -> None:
        self.figures[name] = figure
        print(f"{name}: {figure:,.2f}", flush=True)

    def note_waits(self, name: str, tally: Tally) -> None:
        self.note(f"{name}: median, ms", tally.milliseconds(50))
        self.note(f"{name}: p99, ms", tally.milliseconds(99))
        self.note(f"{name}: refused", len(tally.errors))
        self.note(f"{name}: not sent, as all were waiting", tally.unsent)
        if tally.errors:
            print(f"  the first: {tally.errors[0]}")

    async def run(self, parts: Sequence[str]) -> Figures:
        self.players: list[Player] = []
        for part in PARTS:
            if part in parts and part not in APART and not self.players:
                self.players = self.site.sign_up(self.options.players, in_mid_game=True)
                await self.connect()
                await self.saturate()
            if part in parts:
                await getattr(self, part)()
        await flat_out(self.players, Player.leave, 20)
        return self.figures

    async def rush(self) -> None:
        players = self.site.sign_up(rush.MOST_PLAYERS)
        best = await rush.Rush(players, self.site.web.cpu_seconds).best_step()
        self.note("Players through the rush, a second", best.finished / rush.STEP_SECONDS)
        self.note("Their moves: p99, ms", best.moves.milliseconds(99))
        self.note("Their pages: p95, ms", best.pages.milliseconds(95))
        self.note(
            "Web CPU for one of them, ms", 1000 * best.web_seconds / (best.finished or math.nan)
        )
        self.note(
            "A web process after the rush, MB", self.site.web.megabytes() / len(self.site.webs)
        )

    async def finishers(self) -> list[Player]:
        """They have played the daily, and not seen the result."""
        if not self._finishers:
            line_of = dict(zip(self.site.sign_up(READERS), daily.lines(), strict=False))

            async def finish(player: Player) -> None:
                await player.start(mode="daily")
                await player.sit_down()
                for message in line_of[player].messages:
                    await player.play(**message)
                await player.leave()

            self._finishers = list(line_of)
            # Few at once, or the site would take itself for full.
            if errors := (await flat_out(self._finishers, finish, 2)).errors:
                raise Refused(errors[0])
        return self._finishers

    async def pages(self) -> None:
        finishers = await self.finishers()
        for name, path in [
            ("Board pages", rush.BOARD),
            ("Home pages", "/"),
            ("Results of wins", "/games/{game}/result/"),
        ]:
            readers = [x for x in finishers if x.state["status"] == "won" or "{" not in path]
            pages = await reloading(readers[:PAGES_AT_ONCE], path, asyncio.sleep(self.seconds / 3))
            self.note(f"{name} a second", len(pages.waits) / pages.seconds)
        losers = [player for player in finishers if player.state["status"] != "won"]
        results = await flat_out(losers, loading("/games/{game}/result/"), PAGES_AT_ONCE)
        self.note("First results of losses a second", len(results.waits) / results.seconds)

    async def starts(self) -> None:
        async def start(player: Player) -> None:
            await player.request("POST", "games", {"mode": "daily"})

        starts = await self._priced("a daily's Start", self.players, start, STARTS_A_SECOND)
        self.note_waits("Those Starts", starts)

    async def turns(self) -> None:
        async def turn(player: Player) -> None:
            await player.play(move="resign")
            await player.begin_another()

        players = self.site.sign_up(TURNS, in_mid_game=True)
        await flat_out(players, Player.sit_down, 20)
        await self._priced("an end, a start and a connection", players, turn, TURNS_A_SECOND)
        await flat_out(players, Player.leave, 20)

    async def _priced(
        self, name: str, players: list[Player], action: Action, rate: float, count: int = 0
    ) -> Tally:
        meters = {"Web": self.site.web, "PostgreSQL's and Redis's": self.site.services}
        before = {whose: meter.cpu_seconds() for whose, meter in meters.items()}
        tally = await at_rate(players, action, rate, count or len(players))
        for whose, meter in meters.items():
            spent = meter.cpu_seconds() - before[whose]
            self.note(f"{whose} CPU for {name}, ms", 1000 * spent / len(tally.waits))
        return tally

    async def connect(self) -> None:
        before = self.site.web.megabytes()
        await flat_out(self.players, Player.sit_down, 20)
        await flat_out(self.players, Player.move, 20)
        self.note("A socket, KB", 1024 * (self.site.web.megabytes() - before) / len(self.players))

    async def saturate(self) -> None:
        """The players are spread over their games, so that some finish at every moment."""
        stored = self.site.moves()
        moves = await flat_out(self.players * SATURATING_MOVES, Player.move, 64)
        self.saturation = len(moves.waits) / moves.seconds
        self.rate: int = self.options.rate or round(self.saturation / 2)
        self.note("Moves a second at saturation", self.saturation)
        self.note("Acknowledged and not stored", len(moves.waits) - (self.site.moves() - stored))
        self.note("Half load, moves a second", self.rate)

    async def moves(self) -> None:
        """A move's CPU has its share of the results, starts and connections that play brings."""
        count = self.rate * self.seconds
        moves = await self._priced("a move", self.players, Player.move, self.rate, count)
        self.note_waits("Moves alone", moves)
        echo = await self._echo()
        self.note("CPU for a bare echo, ms", echo)
        self.note("Web CPU for a move, in echoes", self.figures["Web CPU for a move, ms"] / echo)

    async def _echo(self) -> float:
        with self.site.echo() as (url, meter):
            await asyncio.sleep(2)
            echoers: list[Player] = [Echoer(url, "") for _ in self.players]
            await flat_out(echoers, lambda echoer: echoer.sit_down(), 20)
            before = meter.cpu_seconds()
            echoes = await self._steady(echoers, self.seconds // 3)
            cost = 1000 * (meter.cpu_seconds() - before) / len(echoes.waits)
            await flat_out(echoers, Player.leave, 20)
        return cost

    async def crowd(self) -> None:
        others = await asyncio.to_thread(
            self.site.sign_up, self.options.crowd - len(self.players), in_mid_game=True
        )
        await flat_out(others, Player.sit_down, 20)
        everyone = random.sample(self.players + others, self.options.crowd)
        self.note_waits("Moves of the crowd", await self._steady(everyone))
        self.note("All our processes with the crowd, MB", self.site.product.megabytes())
        await flat_out(others, Player.leave, 20)

    async def cycles(self) -> None:
        async def visit(player: Player) -> None:
            await player.leave()
            await player.sit_down()
            await player.move()

        sizes = []
        for _ in range(CYCLE_ROUNDS):
            turns = random.choices(self.players, k=self.options.cycles // CYCLE_ROUNDS)
            await flat_out(turns, visit, 20)
            sizes.append(self.site.web.megabytes())
        self.note("Growth over the last four fifths of the cycles, MB", sizes[-1] - sizes[0])

    async def beside(self) -> None:
        askers, others = self.players[:ASKERS], self.players[ASKERS:]
        hints = Tally()

        async def hint_and_move(player: Player) -> None:
            if player.state["legal"][0] not in ("undo", "resign"):
                await hints.record(Player.hint, player)
            await player.move()

        async def review(player: Player) -> None:
            await player.request("GET", f"games/{player.ended[0]}/review")

        site, hint_rate = self.site, self.rate / rush.MOVES_A_HINT
        finishers = [player for player in others if player.ended]
        with site.minting() as worker:
            deals, reviews, cpu = site.deals(), site.reviews(), worker.cpu_seconds()
            asking = asyncio.gather(
                at_rate(askers, hint_and_move, hint_rate, round(hint_rate * self.seconds)),
                at_rate(finishers, review, REVIEWS_A_SECOND, REVIEWS_A_SECOND * self.seconds),
            )
            self._note_beside("Moves beside other work", await self._steady(others))
            self.note("Deals minted", site.deals() - deals)
            self.note("Reviews made", site.reviews() - reviews)
            self.note("The worker's CPU, s", worker.cpu_seconds() - cpu)
            self.note("All our processes beside other work, MB", site.product.megabytes())
            asked, _ = await asking
        self.note("Hints: p95, ms", hints.milliseconds(95))
        self.note("Hints: refused", len(hints.errors))
        self.note("Hints: not sent, as all were waiting", asked.unsent)

    async def flood(self) -> None:
        """Moves while readers load a board as fast as it comes."""
        readers = await self.finishers()
        moving = asyncio.create_task(self._steady(self.players))
        pages = await reloading(readers, rush.BOARD, moving)
        self._note_beside("Moves in a flood of pages", await moving)
        self.note("Those pages, a second", len(pages.waits) / pages.seconds)
        self.note("Those pages: median, ms", pages.milliseconds(50))

    def _note_beside(self, name: str, moves: Tally) -> None:
        self.note_waits(name, moves)
        if alone := self.figures.get("Moves alone: p99, ms"):
            self.note(f"{name}: p99, in that of moves alone", moves.milliseconds(99) / alone)

    async def overload(self) -> None:
        """Newcomers who want one game each, and twice the moves a second that saturate it."""
        rate = 2 * self.saturation / GAME_LENGTH
        newcomers = await asyncio.to_thread(self.site.sign_up, round(rate * 1.5 * self.seconds))
        loop, moves, turned_away = asyncio.get_running_loop(), Tally(), Tally()
        settled = loop.time() + self.seconds / 2
        over = settled + self.seconds

        async def visit(player: Player) -> None:
            try:
                await player.start(mode="daily")
            except Refused as refusal:
                turned_away.errors.append(repr(refusal))
                return
            await player.sit_down()
            while player.state["legal"] and loop.time() < over:
                tally = moves if loop.time() > settled else Tally()
                await tally.record(Player.move_in_this_game, player)
                await asyncio.sleep(random.expovariate(1 / THINKING_SECONDS))
            await player.leave()

        await at_rate(newcomers, visit, rate, len(newcomers))
        self.note_waits("Moves at twice saturation", moves)
        self.note("Moves a second then", len(moves.waits) / self.seconds)
        self.note("Newcomers turned away, %", 100 * len(turned_away.errors) / len(newcomers))
        print(*turned_away.errors[:1])

    async def _steady(self, players: list[Player], seconds: int = 0) -> Tally:
        count = self.rate * (seconds or self.seconds)
        return await at_rate(players, lambda each: each.move(), self.rate, count)
