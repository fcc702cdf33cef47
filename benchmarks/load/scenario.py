"""The parts of a run. Each notes its figures as docs/contributing/figures.md names them."""

import argparse
import asyncio
import random
from collections.abc import Sequence

from benchmarks.other_commit import Figures

from .players import Echoer, Player, Refused
from .sessions import GAME_LENGTH
from .site import Site
from .traffic import Tally, at_rate, flat_out

PARTS = ("rush", "moves", "beside", "pages", "crowd", "cycles", "overload")
RUSH_SECONDS = 20
MOVES_A_HINT = 25
SATURATING_MOVES = 8  # for each player
ASKERS = 200
READERS = 100
REVIEWS_A_SECOND = 1
CYCLE_ROUNDS = 5
# Between a newcomer's moves. It is short so that the load has settled within a stretch.
THINKING_SECONDS = 0.25


class Scenario:
    def __init__(self, site: Site, options: argparse.Namespace, rate: int | None) -> None:
        self.site, self.options, self.seconds = site, options, options.seconds
        self.rate = rate or 0
        self.figures: Figures = {}
        self.note("A warm web process, MB", site.web.megabytes() / len(site.webs))
        self.note("All our processes then, MB", site.product.megabytes())
        self.players = site.sign_up(options.players, in_mid_game=True)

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
        await self.connect()
        await self.saturate()
        for part in PARTS:
            if part in parts:
                await getattr(self, part)()
        await flat_out(self.players, Player.leave, 20)
        return self.figures

    async def rush(self) -> None:
        async def start(player: Player) -> None:
            await player.request("POST", "games", {"mode": "daily"})

        count, before = len(self.players), self.site.web.cpu_seconds()
        starts = await at_rate(self.players, start, count / RUSH_SECONDS, count)
        self.note_waits("Starts at midnight", starts)
        self.note("Web CPU for a start, ms", 1000 * (self.site.web.cpu_seconds() - before) / count)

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
        self.rate = self.rate or round(self.saturation / 2)
        self.note("Moves a second at saturation", self.saturation)
        self.note("Acknowledged and not stored", len(moves.waits) - (self.site.moves() - stored))
        self.note("Half load, moves a second", self.rate)

    async def moves(self) -> None:
        """A move's CPU has its share of the results, starts and connections that play brings."""
        meters = self.site.web, self.site.services
        before = [meter.cpu_seconds() for meter in meters]
        moves = await self._steady(self.players)
        web, services = (
            1000 * (meter.cpu_seconds() - then) / len(moves.waits)
            for meter, then in zip(meters, before, strict=True)
        )
        self.note_waits("Moves alone", moves)
        self.note("Web CPU for a move, ms", web)
        self.note("Web CPU for a move, in echoes", web / await self._echo())
        self.note("PostgreSQL's and Redis's CPU for a move, ms", services)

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
        if self.site.is_baseline:
            return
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

        if self.site.is_baseline:
            return
        sizes = []
        for _ in range(CYCLE_ROUNDS):
            turns = random.choices(self.players, k=self.options.cycles // CYCLE_ROUNDS)
            await flat_out(turns, visit, 20)
            sizes.append(self.site.web.megabytes())
        self.note("Growth over the last four fifths of the cycles, MB", sizes[-1] - sizes[0])

    async def beside(self) -> None:
        askers, others = self.players[:ASKERS], self.players[ASKERS:]
        hints = Tally()

        async def hint(player: Player) -> None:
            await player.ask(type="hint", v=player.state["v"])

        async def hint_and_move(player: Player) -> None:
            if player.state["legal"][0] not in ("undo", "resign"):
                await hints.record(hint, player)
            await player.move()

        async def review(player: Player) -> None:
            await player.request("GET", f"games/{player.ended[0]}/review")

        site, hint_rate = self.site, self.rate / MOVES_A_HINT
        finishers = [player for player in others if player.ended]
        with site.minting() as worker:
            deals, reviews, cpu = site.deals(), site.reviews(), worker.cpu_seconds()
            asking = asyncio.gather(
                at_rate(askers, hint_and_move, hint_rate, round(hint_rate * self.seconds)),
                at_rate(finishers, review, REVIEWS_A_SECOND, REVIEWS_A_SECOND * self.seconds),
            )
            self.note_waits("Moves beside other work", await self._steady(others))
            self.note("Deals minted", site.deals() - deals)
            self.note("Reviews made", site.reviews() - reviews)
            self.note("The worker's CPU, s", worker.cpu_seconds() - cpu)
            self.note("All our processes beside other work, MB", site.product.megabytes())
            asked, _ = await asking
        self.note("Hints: p95, ms", hints.milliseconds(95))
        self.note("Hints: refused", len(hints.errors))
        self.note("Hints: not sent, as all were waiting", asked.unsent)

    async def pages(self) -> None:
        """Moves while readers load a board as fast as it comes."""
        pages = Tally()
        moving = asyncio.create_task(self._steady(self.players))

        async def load(player: Player) -> None:
            head, _ = await player.exchange("GET", "/daily/today/")
            if not head.startswith(b"HTTP/1.1 200"):
                raise Refused(head[:40])

        async def read(player: Player) -> None:
            while not moving.done():
                await pages.record(load, player)

        await asyncio.gather(*map(read, self.players[:READERS]))
        self.note_waits("Moves in a flood of pages", await moving)
        self.note_waits("Those pages", pages)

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
