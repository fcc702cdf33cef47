"""The true chance of each move near the end of the stock, over every order of the cards left."""

from game.advisor.encoding import Table, after, replay
from game.advisor.proving.prover import Prover
from game.engine import STOCK, View

MOST_UNSEEN = 4
_STEPS = 1_000_000


class _OutOfSteps(Exception):
    pass


def exact_chances(view: View) -> dict[str, float] | None:
    """Best first, for one who does not peek. None if there is too much to search."""
    if view.stock > MOST_UNSEEN or not view.turned:
        return None
    table, search = replay(view)[1], _Search(len(view.piles))
    unseen = "".join(rank * count for rank, count in view.unseen.items())
    try:
        chances = {
            move: search.before_turning(after(table, move, view.turned), unseen)
            if move[0] == STOCK
            else search.placing(after(table, move, view.turned), view.turned, unseen)
            for move in view.card_moves
        }
    except _OutOfSteps:
        return None
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


class _Search:
    def __init__(self, piles: int) -> None:
        self.piles = piles
        self.prover = Prover(_STEPS)
        self.known: dict[Table, float] = {}

    def before_turning(self, table: Table, unseen: str) -> float:
        if table not in self.known:
            clears = len(self.prover.search(table).labellings) > 0
            self._require_proof()
            if clears and unseen:
                wins = sum(
                    unseen.count(rank) * self.placing(table, rank, unseen.replace(rank, "", 1))
                    for rank in dict.fromkeys(unseen)
                )
                self.known[table] = wins / len(unseen)
            else:
                self.known[table] = float(clears)
        return self.known[table]

    def placing(self, table: Table, turned: str, unseen: str) -> float:
        best = 0.0
        for following in self.prover.safe_placements(table, turned, self.piles):
            best = max(best, self.before_turning(following, unseen))
            if best == 1:
                break
        self._require_proof()
        return best

    def _require_proof(self) -> None:
        if self.prover.gave_up:
            raise _OutOfSteps
