"""What the advisor does that a person can copy, and what it loses when it may not."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

from game.advisor import rate_moves, shipped_advisor
from game.advisor.explaining.hints import Explainer
from game.engine import PILES, STOCK, Fact, Position, View
from solver_tasks.players.baseline import pile_by_range
from solver_tasks.players.house import advisor
from solver_tasks.players.playing import Policy

Rule: TypeAlias = Callable[[View, str], bool]  # whether a move is allowed


def _is_park(move: str) -> bool:
    return move[1] in PILES


def _never_holds_back(view: View, move: str) -> bool:
    return not _is_park(move) or _is_park(view.card_moves[0])


def _fills_empty_piles(view: View, move: str) -> bool:
    return not _is_park(move) or all(view.piles) or not view.piles[PILES.index(move[1])]


def _keeps_a_pile_for_kings(view: View, move: str) -> bool:
    if not _is_park(move) or (view.turned != "K" and not view.unseen["K"]):
        return True
    return (move[1] == view.level.piles[-1]) == (view.turned == "K")


def _sorts_by_range(view: View, move: str) -> bool:
    return not _is_park(move) or move[1] == pile_by_range(str(view.turned), len(view.piles))


RULES: dict[str, Rule] = {
    "keeps pile D for kings alone until all four are out": _keeps_a_pile_for_kings,
    "never parks while a card can go home": _never_holds_back,
    "always fills an empty pile first": _fills_empty_piles,
    "sorts the piles by rank range": _sorts_by_range,
}


def bound_by(rule: Rule) -> Policy:
    """The advisor's best move among those that a rule allows. It does not foresee the rule."""

    def policy(view: View) -> str:
        move = advisor(view)
        if rule(view, move):
            return move
        return next(other for other in rate_moves(view) if rule(view, other))

    return policy


def tally_habits(deals: list[str]) -> dict[str, list[bool]]:
    """For each habit, whether the advisor kept it, on every occasion that it had."""
    tally = defaultdict(list)
    for deal in deals:
        position = Position.start(deal)
        while position.turned:
            view = position.view()
            decision = shipped_advisor().decide(view)
            if decision.line and decision.move[0] == STOCK:
                explainer = Explainer(view, decision.table, decision.line.plan, {})
                for habit, kept in _habits(view, decision.move, explainer.reason(decision.move)):
                    tally[habit].append(kept)
            position = position.play(decision.move)
    return dict(sorted(tally.items()))


def _habits(view: View, move: str, reason: Fact) -> Iterator[tuple[str, bool]]:
    half = "first" if view.stock >= 24 else "second"
    if view.turned in view.layout.needs:
        yield f"playable turned card is parked, {half} half of the stock", _is_park(move)
    if view.turned == "K" and view.seen.count("K") == 1:
        yield "first king finds an empty pile", "" in view.piles
    if view.turned == "K" and _is_park(move):
        yield "parked king has only kings under it", reason["kind"].startswith("king_")
    if _is_park(move) and view.turned != "K":
        if view.piles.count("") == 1 and "K" not in view.seen:
            yield "last empty pile is kept before any king", bool(view.piles[reason["pile"]])
        king_piles = [pile for pile, cards in enumerate(view.piles) if set(cards) == {"K"}]
        if king_piles and view.unseen["K"]:
            yield (
                "kings' pile is left clear while kings are to come",
                reason["pile"] not in king_piles,
            )
    if "covered_foundation" in reason:
        gap = len(reason["between"]) if reason["kind"] == "unwinds" else None
        yield "covered card is meant for the same foundation", gap is not None
        yield "covered card is the very next on that foundation", gap == 0
