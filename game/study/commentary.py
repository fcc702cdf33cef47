"""What the replay page says of a review. All of it is drawn from the findings, as they are read."""

from collections.abc import Iterator
from typing import Any

from ..advisor.judging import Verdict
from ..engine import RESIGN, STOCK, UNDO, Fact
from ..wording import say
from ..wording.names import percent
from .findings import Findings

NOTABLE_LUCK = 0.05
SLIGHT_RISK = 0.005
_LEAST_CHANCE = 0.001  # under it, there was none to speak of

Move = dict[str, Any]


class Commentary:
    """Moves are numbered from 1. The findings have their words."""

    def __init__(self, findings: Findings) -> None:
        self.moves: list[Move] = findings["moves"]
        self.point, self.bonuses = findings["no_return"] or {}, findings["points_left"]
        self.lock = findings["lock"] or {}
        self.losing = self.point["after"] + 1 if self.point.get("proved") else None
        self.key_move = max(findings["moments"], key=self._fall, default=None)

    def to_json(self) -> dict[str, Any]:
        title, *story = self._story() if self.point else (None,)
        return {
            "key_move": self.key_move,
            "doubt": self._doubt(),
            "if_clean": say(self._without_mistakes()),
            "title": say(title),
            "story": say(*story),
            "start": say(*(Fact("chance", chance=each["best_chance"]) for each in self.moves[:1])),
            "moves": [self._of_move(*each) for each in enumerate(self.moves, start=1)],
            "points_left": list(map(_of_bonus, self.bonuses)),
        }

    def _fall(self, number: int) -> float:
        return float(self.moves[number - 1]["best_chance"] - self._chance_after(number))

    def _chance_after(self, number: int) -> float:
        """A move leaves nothing only if it is proved to be the one that lost."""
        return 0.0 if number == self.losing else float(self.moves[number - 1]["chance"])

    def _doubt(self) -> dict[str, Any] | None:
        """The positions between which the game may have been lost, if that is not proved."""
        later = self.moves[self.point["after"] :] if self.point and not self.losing else []
        if not any(each["move"][0] == STOCK for each in later):
            return None
        lost_by = self.point["lost_after"] or self.lock.get("after")
        return {
            "from": self.point["after"],
            "to": lost_by or len(self.moves),
            "lost": bool(lost_by),
        }

    def _without_mistakes(self) -> Fact:
        if self.point:
            return Fact("lost_cleanly")
        return Fact("won_safely" if self.bonuses else "won_cleanly")

    def _story(self) -> list[Fact]:
        """How a game that was not won came to that. The first fact is the title."""
        by_undo = [Fact("win_by_undo")] if self.point["line"][:1] == [UNDO] else []
        locked = [Fact("locked_after", move=self.lock["after"])] if self.lock else []
        if self.losing:
            title, move = Fact("lost_at", move=self.losing), self.moves[self.losing - 1]
            if move["verdict"] == Verdict.INHERITED:
                return [title, Fact("lost_before_this_try"), *by_undo]
            if self.lock.get("after") == self.losing:
                # An earlier play may have locked them. This card only put that beyond an undo.
                late = move["best"] == UNDO
                return [title, Fact("locked_beyond_undo" if late else "locked_by_move"), *by_undo]
            is_fair = (move["verdict"], move["fate"]) == (Verdict.FINE, "lost")
            fair = [Fact("fair_choice")] if is_fair and not move["by_solver"] else []
            return [title, Fact("lost_by_move"), *fair, *by_undo, *locked]
        if not (doubt := self._doubt()):
            return [Fact("win_was_there"), Fact("winnable_at_end"), *by_undo]
        known = Fact("winnable_after" if doubt["from"] else "winnable_at_start", move=doubt["from"])
        if not doubt["lost"]:
            return [Fact("perhaps_not_lost"), known, Fact("no_later_win")]
        return [Fact("lost_by", move=doubt["to"]), known, Fact("losing_move_unproved"), *locked]

    def _of_move(self, number: int, move: Move) -> dict[str, Any]:
        """Of its notes, the second names cards, which a browser must not translate."""
        odds = {"best_chance": move["best_chance"], "chance": self._chance_after(number)}
        had_a_chance = move["verdict"] != Verdict.TOO_LATE and move["best_chance"] >= _LEAST_CHANCE
        fell = had_a_chance and percent(odds["best_chance"]) != percent(odds["chance"])
        fall = Fact("fall", **odds) if fell else None
        cost = Fact("chance_fell" if fell else "chance_held", **odds) if had_a_chance else None
        is_slight = had_a_chance and not fell
        advice = Fact("slightly_better" if is_slight else "better", better=move["better"])
        better = say(advice) if move["better"] else ""
        seen = self._seen_and_unseen(move) if number == self.point.get("lost_after") else None
        # Someone who follows the advice in a second try should know if it cannot win.
        is_futile = number == self.losing and self.point["advice_wins"] is False
        caveat = Fact("advice_loses") if is_futile else None
        if number == self.lock.get("after"):
            notes = say(fall, Fact("locked")), self.lock["reason"], ""
        elif seen:
            notes = say(fall, seen), better, say(caveat)
        else:
            lead = Fact("chance", **odds) if is_slight and not _is_lost(move) else fall
            notes = say(lead) if better else "", better, say(*self._outlook(number, move))
        return {
            "role": say(*self._role(number, move)),
            "drop": say(Fact("drop", **odds)) if fell else "",
            "cost": say(Fact("resigned") if move["move"] == RESIGN else cost),
            "seen": say(seen),
            "caveat": say(caveat),
            "notes": notes,
        }

    def _role(self, number: int, move: Move) -> Iterator[Fact]:
        if move["verdict"] == Verdict.TOO_LATE:
            yield Fact("move_too_late", move=number)
        elif number != self.key_move:
            yield Fact("losing_move" if number == self.losing else "move_number", move=number)
        else:
            yield Fact("key_move", move=number)
            if self.losing:
                yield Fact("it_lost" if number == self.losing else "another_lost", move=self.losing)

    def _seen_and_unseen(self, move: Move) -> Fact:
        """Of the first move after which no win is left."""
        if move["verdict"] == Verdict.INHERITED:
            return Fact("inherited_loss")
        if move["best"] == UNDO:
            return Fact("undo_would_have_saved")
        if move["fate"] == "locked":
            return Fact("visible_lock")
        if not (chance := move["chance"]):
            return Fact("visible_loss")
        if not self.losing:
            return Fact("lost_by_now", chance=chance)
        return Fact("stock_took_the_rest" if move["better"] else "hidden_loss", chance=chance)

    def _outlook(self, number: int, move: Move) -> Iterator[Fact]:
        if _is_lost(move):
            yield Fact("piles_locked" if move["fate"] == "locked" else "no_win_left")
            return
        if move["by_solver"]:
            yield Fact("by_solver")
        if not move["better"] and move["verdict"] != Verdict.TOO_LATE:
            yield Fact("chance", chance=move["chance"])
        if abs(luck := move["luck"]) >= NOTABLE_LUCK:
            now = max(0, move["chance"] + luck)
            yield Fact("lucky_card" if luck > 0 else "unlucky_card", chance=now)
        if number == self.point.get("after"):
            yield Fact("last_win_by_undo" if self.point["line"][:1] == [UNDO] else "last_win")


def _is_lost(move: Move) -> bool:
    return move["fate"] in ("lost", "locked")


def _of_bonus(missed: dict[str, Any]) -> dict[str, str]:
    risk = Fact(
        "slight_risk" if missed["risk"] < SLIGHT_RISK else "added_risk", chance=missed["risk"]
    )
    return {"gain": say(Fact("more_points", points=missed["points"])), "risk": say(risk)}
