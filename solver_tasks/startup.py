"""Two processes that do a start's searching, so that the server never loads numba."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from game.engine import STOCK_CARDS, Level
from game.service.child_process import ChildProcess

from . import players, solver

LONGEST_SECONDS = 600


def _load_advisor() -> None:
    players.play_advisor(STOCK_CARDS, Level.CLASSIC)


def _load_weak_bots_and_solver() -> None:
    players.HOUSE_PLAYERS[0].play(STOCK_CARDS, Level.CLASSIC)
    solver.warm()


class Dealers:
    """The first time, loading is compiling. Each takes half, and one then finds all on disk."""

    HALVES = (_load_advisor, _load_weak_bots_and_solver)

    def __init__(self) -> None:
        self._children: list[ChildProcess] = []
        self._loading: list[Future[None]] = []

    def begin_loading(self) -> None:
        if not self._children:
            self._children = [ChildProcess("dealer", 0) for _ in self.HALVES]
            threads = ThreadPoolExecutor(len(self.HALVES))
            self._loading = [
                threads.submit(child.call, half, LONGEST_SECONDS)
                for child, half in zip(self._children, self.HALVES, strict=True)
            ]

    def ask(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.begin_loading()
        for half in self._loading:
            half.result()
        return self._children[0].call(partial(function, *arguments), LONGEST_SECONDS)

    def close(self) -> None:
        for child in self._children:
            child.close()
