import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass

from .meters import Meter
from .players import Echoer, Player
from .traffic import Tally, at_rate, flat_out

RUSH_SECONDS = 20
HINTS_A_SECOND = 20
REVIEWS_A_SECOND = 1
CYCLE_ROUNDS = 5
# Moves of a game played as these players do, roughly.
GAME_LENGTH = 56


@dataclass
class Scenario:
    players: list[Player]
    web: Meter
    services: Meter
    rate: int
    seconds: int

    async def midnight_rush(self) -> None:
        count = len(self.players)
        starts = await at_rate(
            self.players, lambda player: player.start(mode="daily"), count / RUSH_SECONDS, count
        )
        print(f"Starts: {starts}")

    async def connect(self) -> None:
        before = self.web.megabytes()
        print(f"Connections: {await flat_out(self.players, Player.sit_down, 20)}")
        await flat_out(self.players, Player.move, 20)
        each = 1024 * (self.web.megabytes() - before) / len(self.players)
        print(f"Memory: {each:.0f} KB a socket")

    async def saturate(self) -> None:
        """Also spreads the players over their games, so that some finish at every moment."""
        turns = [player for player in self.players for _ in range(random.randrange(GAME_LENGTH))]
        random.shuffle(turns)
        before = self.web.cpu_seconds()
        moves = await flat_out(turns, Player.move, 64)
        cpu = 1000 * (self.web.cpu_seconds() - before) / len(turns)
        print(f"Saturation: {moves}; web CPU {cpu:.2f} ms a move")

    async def steady(self, label: str) -> float:
        """Web CPU milliseconds a move, with the starts and connections that play brings."""
        web, services = self.web.cpu_seconds(), self.services.cpu_seconds()
        moves = await self._steady_moves(self.players)
        web = 1000 * (self.web.cpu_seconds() - web) / len(moves.waits)
        services = 1000 * (self.services.cpu_seconds() - services) / len(moves.waits)
        print(f"{label}: {moves}; CPU a message: web {web:.3f} ms, services {services:.3f} ms")
        return web

    async def steady_beside_other_work(self, start_minting: Callable[[], None]) -> None:
        askers, others = self.players[:50], self.players[50:]

        async def hint_and_move(player: Player) -> None:
            if len(player.state["legal"]) > 2:
                await player.ask(type="hint", v=player.state["v"])
            await player.move()

        async def review(player: Player) -> None:
            await player.request("GET", f"games/{player.ended[0]}/review")

        start_minting()
        finishers = [player for player in others if player.ended]
        moves, hints, reviews = await asyncio.gather(
            self._steady_moves(others),
            at_rate(askers, hint_and_move, HINTS_A_SECOND, HINTS_A_SECOND * self.seconds),
            at_rate(finishers, review, REVIEWS_A_SECOND, REVIEWS_A_SECOND * self.seconds),
        )
        print(f"Moves beside hints, reviews and minting: {moves}")
        print(f"  hints: {hints}\n  review requests: {reviews}")

    async def reconnect(self) -> None:
        await flat_out(self.players, Player.sit_down, 20)

    async def leave(self) -> None:
        await flat_out(self.players, Player.leave, 20)

    async def come_and_go(self, cycles: int) -> None:
        async def visit(player: Player) -> None:
            await player.sit_down()
            await player.move()
            await player.leave()

        sizes, errors = [self.web.megabytes()], 0
        for _ in range(CYCLE_ROUNDS):
            turns = random.choices(self.players, k=cycles // CYCLE_ROUNDS)
            errors += len((await flat_out(turns, visit, 20)).errors)
            sizes.append(self.web.megabytes())
        course = ", ".join(f"{size:.0f}" for size in sizes)
        print(f"Memory over {cycles:,} connect-play-leave cycles: {course} MB; {errors} errors")

    async def baseline(self, url: str, meter: Meter) -> float:
        echoers: list[Player] = [Echoer(url, "") for _ in self.players]
        await flat_out(echoers, lambda echoer: echoer.sit_down(), 20)
        echo = Scenario(echoers, meter, Meter([]), self.rate, self.seconds)
        cpu = await echo.steady("Bare Channels echo")
        await echo.leave()
        return cpu

    async def _steady_moves(self, players: list[Player]) -> Tally:
        return await at_rate(players, lambda each: each.move(), self.rate, self.rate * self.seconds)
