"""Whether this process has room for more players, judged by how long its moves take."""

import time

SLOW_SECONDS = 0.02
# Fewer moves than this in a window are slow for some other reason than their number.
WINDOW_SECONDS, FEWEST_MOVES = 0.5, 50
FULL_FOR_SECONDS = 2


class Gauge:
    def __init__(self) -> None:
        self._moves = self._slow = 0
        self._window_ends = self._full_until = 0.0

    def note_move(self, seconds: float) -> None:
        if (now := time.monotonic()) > self._window_ends:
            if self._moves >= FEWEST_MOVES and 2 * self._slow > self._moves:
                self._full_until = self._window_ends + FULL_FOR_SECONDS
            self._moves = self._slow = 0
            self._window_ends = now + WINDOW_SECONDS
        self._moves += 1
        self._slow += seconds > SLOW_SECONDS

    @property
    def is_full(self) -> bool:
        return time.monotonic() < self._full_until


gauge = Gauge()
