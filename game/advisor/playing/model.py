"""The trained weights and their calibration, and the file that holds them."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import PILES, STOCK_SIZE

from ..kernels.network import LAYERS, Networks, blank_network

_TINY = 1e-9
UNCALIBRATED = (0.0, 1.0, 0.0, 0.0, 0.0, 0.0)


def calibration_terms(estimate: float, placed: int) -> tuple[float, ...]:
    """What the log-odds of winning are fitted on."""
    log_odds = math.log((estimate + _TINY) / (1 - estimate + _TINY))
    left = (STOCK_SIZE - placed) / STOCK_SIZE
    return 1.0, log_odds, left, left * log_odds, left**2, math.tanh(log_odds / 4)


class Model(NamedTuple):
    networks: Networks  # the first does all the searching; any other gives a second opinion
    classic: tuple[float, ...] = UNCALIBRATED  # for a player who cannot peek, so on Expert too
    peek: tuple[float, ...] = UNCALIBRATED

    @property
    def piles(self) -> int:
        return int(self.networks["piles"][0])

    def chance(self, estimate: float, placed: int, *, peeking: bool) -> float:
        """The advisor's chance of winning. The search's estimate is that of a weaker player."""
        if estimate in (0, 1):
            return estimate
        weights = self.peek if peeking else self.classic
        log_odds = sum(
            weight * term
            for weight, term in zip(weights, calibration_terms(estimate, placed), strict=True)
        )
        return 1 / (1 + math.exp(-log_odds))

    def save(self, path: Path) -> None:
        layers = {name: self.networks[name].astype(np.float16) for name in LAYERS}
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                allow_pickle=False,
                piles=self.piles,
                classic=self.classic,
                peek=self.peek,
                **layers,
            )

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path, allow_pickle=False) as arrays:
            networks = blank_network(int(arrays.get("piles", len(PILES))), len(arrays["last"]))
            for name in LAYERS:
                networks[name] = arrays[name]
            return cls(networks, tuple(arrays["classic"].tolist()), tuple(arrays["peek"].tolist()))
