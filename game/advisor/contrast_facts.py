"""What sets a move apart from a better one, as data to store and as sentences to show."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from game.engine import PILES, STOCK
from game.engine.cards import a_rank, rank_name
from game.learn.themes import Theme

from .answers import Cards
from .wording import MOST_WORDS, card_on, move_in_words, pile_name, ranks_in_words


class Flaw(StrEnum):
    """Each is true of the move played and false of the better one. The value is stored."""

    LOCKS = "locks"  # `cards` can never all go home
    STRANDS = "strands"  # every place left for the turned card, `coming`, locks the piles
    IGNORES_MARK = "ignores_mark"  # plays a card that is marked for `step` elsewhere
    TAKES_MARKED = "takes_marked"  # fills the place that a parked card is marked for
    CLASHES = "clashes"  # the marks on `cards` cannot all be kept
    UPSETS_MARKS = "upsets_marks"  # changing one mark is not enough
    NO_PLACE = "no_place"  # turned now, each rank of `coming` would lock the piles
    NO_MARKED_PLACE = "no_marked_place"  # or would clash with the marks
    BURIES = "buries"  # puts a king on more other cards, as `counts` has it
    LAST_EMPTY = "last_empty"  # fills the last empty pile
    COVERS_KINGS = "covers_kings"  # leaves a king to come no pile where it buries nothing
    COVERS_PLAY = "covers_play"  # covers the card that the better move plays
    SKIPS_PLAY = "skips_play"  # places the turned card before that play
    PARKS_PLAYABLE = "parks_playable"  # parks the card that the better move plays
    NO_FOLLOWER = "no_follower"  # the better play lets a top card follow it home
    TAKES_PLACE = "takes_place"  # fills a place that a parked card of its rank could have had
    TOO_SOON = "too_soon"  # fills a place that the better move leaves open
    COVERS_SOONER = "covers_sooner"  # covers a card that `step` needs before any needs this one
    MISSES_RUN = "misses_run"  # `step` takes it just before the top card of the better pile
    MISSES_ORDER = "misses_order"  # or a few cards before it
    COVERS_NEARER = "covers_nearer"  # `step` needs that pile's top before any needs the other's
    FEWER_PILES = "fewer_piles"  # fewer piles can take `coming`, as `counts` has it
    SPENDS_EMPTY = "spends_empty"  # fills an empty pile, though not the last
    NARROW_JOB = "narrow_job"  # fewer foundations are open to the card, as `counts` has it
    FEWER_JOBS = "fewer_jobs"  # or to another card in the piles


_NUMBERS = ("no", "one", "two", "three", "four")


@dataclass(frozen=True)
class Fact:
    flaw: Flaw
    theme: Theme
    played: str
    better: str
    rank: str  # of the card that `played` moves
    better_rank: str
    # To draw, in the view before the move. One past a pile's top is the turned card, parked there.
    cards: Cards = ()
    ranks: str = ""  # of `cards`
    coming: str = ""  # ranks that are yet to be placed
    step: int | None = None  # a foundation's
    counts: tuple[int, ...] = ()  # after the move played, and after the better one
    remark: str = ""  # the rank of a card whose mark has to change for the better move

    def to_json(self) -> dict[str, Any]:
        plain = {
            "flaw": self.flaw.value,
            "theme": self.theme.value,
            "cards": [list(card) for card in self.cards],
            "counts": list(self.counts),
        }
        return {name: value for name, value in (asdict(self) | plain).items() if value}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "flaw": Flaw(stored["flaw"]),
            "theme": Theme(stored["theme"]),
            "cards": tuple((pile, depth) for pile, depth in stored.get("cards", ())),
            "counts": tuple(stored.get("counts", ())),
        }
        return cls(**stored | typed)

    def sentence(self) -> str:
        """What the move played breaks. It names that move, and suits any tense."""
        source, target = self.played[0], self.played[1]
        if target in PILES:
            subject = f"On {pile_name(PILES.index(target))}, the {rank_name(self.rank)}"
        elif source == STOCK:
            subject = f"On +{target}, the {rank_name(self.rank)}"
        else:
            subject = f"On +{target}, {pile_name(PILES.index(source))}'s {rank_name(self.rank)}"
        return _fitting(*(f"{subject} {harm}." for harm in self._harms()))

    def instead(self) -> str:
        """The better move as an instruction, with what it achieves."""
        move = move_in_words(self.better_rank, self.better)
        if self.better[0] != STOCK and self.played[0] == STOCK:
            move += " first"
        if self.remark:
            return f"Change the {rank_name(self.remark)}'s mark, and {move}."
        move = move[0].upper() + move[1:]
        return _fitting(f"{move}: {self._gain()}.", f"{move}.")

    def _harms(self) -> list[str]:
        """The fullest wording first."""
        match self.flaw:
            case Flaw.LOCKS:
                return [f"locks the piles: {why}" for why in self._waits()]
            case Flaw.STRANDS:
                return [f"leaves the turned {rank_name(self.coming)} no safe place"]
            case Flaw.IGNORES_MARK:
                return [f"leaves the job you gave it: it is marked for +{self.step}"]
            case Flaw.TAKES_MARKED:
                return [f"takes the place you marked for {self._card()}"]
            case Flaw.CLASHES:
                marks = "mark" if len(self.cards) == 1 else "marks"
                return [
                    f"clashes with your {marks} on the {ranks_in_words(self.ranks)}",
                    "clashes with your marks",
                ]
            case Flaw.UPSETS_MARKS:
                return ["forces at least two of your marks to change"]
            case Flaw.NO_PLACE:
                return [f"leaves no safe place for {self._any_coming()}"]
            case Flaw.NO_MARKED_PLACE:
                return [f"leaves {self._any_coming()} no place that fits your marks"]
            case Flaw.BURIES:
                under = f"{self.counts[0]} cards" if self.counts[0] > 1 else self._named()
                return [f"buries {under}, and kings go home last"]
            case Flaw.LAST_EMPTY:
                wanted = ", with a king still to come" if self.coming else ""
                return [f"uses up the last empty pile{wanted}"]
            case Flaw.COVERS_KINGS:
                return ["leaves the next king no pile where it buries nothing"]
            case Flaw.COVERS_PLAY:
                return [f"covers {self._named()}, which is ready for +{self.better[1]}"]
            case Flaw.SKIPS_PLAY:
                return [f"moves too soon: {self._card()} can go home first"]
            case Flaw.PARKS_PLAYABLE:
                return [f"takes up room, though +{self.better[1]} is ready for it"]
            case Flaw.NO_FOLLOWER:
                return [f"leaves {self._card()} waiting"]
            case Flaw.TAKES_PLACE:
                return [f"takes a place that {self._card()} could use"]
            case Flaw.TOO_SOON:
                return [f"takes a place better kept for another {rank_name(self.rank)}"]
            case Flaw.COVERS_SOONER:
                return [f"covers {self._named()}, which +{self.step} needs sooner"]
            case Flaw.MISSES_RUN:
                return [f"misses a run: +{self.step} takes it just before {self._card()}"]
            case Flaw.MISSES_ORDER:
                return [f"misses {self._card()}, which +{self.step} takes soon after it"]
            case Flaw.COVERS_NEARER:
                other = card_on(self.ranks[1], self.cards[1][0])
                return [f"covers {self._named()}, which +{self.step} needs sooner than {other}"]
            case Flaw.FEWER_PILES:
                piles = _so_few(self.counts[0], "pile")
                return [f"leaves {piles} where {a_rank(self.coming)} can safely wait"]
            case Flaw.SPENDS_EMPTY:
                return ["uses up an empty pile that it does not need"]
            case Flaw.FEWER_JOBS:
                return [f"leaves {self._card()} {_so_few(self.counts[0], 'foundation')} to go to"]
            case Flaw.NARROW_JOB:
                return [f"has {_so_few(self.counts[0], 'foundation')} to go to"]

    def _gain(self) -> str:
        match self.flaw:
            case Flaw.LOCKS:
                return "the piles can still clear"
            case Flaw.STRANDS | Flaw.NO_PLACE | Flaw.NO_MARKED_PLACE:
                return f"{a_rank(self.coming[0])} still has a place"
            case Flaw.IGNORES_MARK | Flaw.TAKES_MARKED | Flaw.CLASHES:
                return "all your marks still work"
            case Flaw.UPSETS_MARKS:
                return "only one mark has to change"
            case Flaw.BURIES:
                fewer = self.counts[1]
                return f"it buries {_so_few(fewer, 'card') if fewer else 'nothing'}"
            case Flaw.LAST_EMPTY | Flaw.SPENDS_EMPTY:
                return f"{pile_name(PILES.index(self.played[1]))} stays empty"
            case Flaw.COVERS_KINGS:
                return f"{pile_name(PILES.index(self.played[1]))} stays free for kings"
            case Flaw.COVERS_PLAY | Flaw.SKIPS_PLAY:
                return (
                    "that uncovers what lies under it"
                    if self.cards[0][1]
                    else "that clears the pile"
                )
            case Flaw.PARKS_PLAYABLE:
                return "it covers nothing there"
            case Flaw.NO_FOLLOWER:
                return f"then {self._card()} can follow"
            case Flaw.TAKES_PLACE | Flaw.TOO_SOON:
                if self.better[1] == self.played[1]:
                    return f"the other {rank_name(self.rank)} can wait"
                return f"+{self.played[1]} stays open"
            case Flaw.COVERS_SOONER:
                return "nothing under it is needed sooner"
            case Flaw.COVERS_NEARER:
                return f"the {rank_name(self.ranks[1])} there can wait longer"
            case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
                return "the two come off in order"
            case Flaw.FEWER_PILES:
                return f"{a_rank(self.coming)} then has {_counted(self.counts[1], 'pile')}"
            case Flaw.FEWER_JOBS | Flaw.NARROW_JOB:
                card = "it" if self.flaw is Flaw.NARROW_JOB else self._named()
                return f"{card} keeps a choice of {_NUMBERS[self.counts[1]]} foundations"

    def _waits(self) -> list[str]:
        briefly = f"these {len(self.cards)} cards wait for each other"
        # A parked card that locks the piles is always one of those to blame.
        if len(self.cards) == 2 and self.played[1] in PILES:
            return [f"it waits for {self._named()} under it"]
        if len(self.cards) == 2:
            upper = card_on(self.ranks[1], self.cards[1][0])
            return [f"{upper} waits for {self._named()} below", briefly]
        return [f"the {ranks_in_words(self.ranks)} wait for each other", briefly]

    def _named(self) -> str:
        return f"the {rank_name(self.ranks[0])}"

    def _card(self) -> str:
        return card_on(self.ranks[0], self.cards[0][0])

    def _any_coming(self) -> str:
        first, *others = list(self.coming[:3])
        *some, last = [a_rank(first), *map(rank_name, others)]
        return " or ".join(filter(None, [", ".join(some), last]))


def _counted(count: int, thing: str) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {thing}{'s' * (count != 1)}"


def _so_few(count: int, thing: str) -> str:
    return f"only {_counted(count, thing)}" if count else f"no {thing}"


def _fitting(*wordings: str) -> str:
    return next((words for words in wordings if len(words.split()) <= MOST_WORDS), wordings[-1])
