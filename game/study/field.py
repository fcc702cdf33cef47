"""How everyone on a deal's board played each card."""

from collections import Counter
from dataclasses import dataclass

from ..engine import PILES, STOCK, Status, rank_label
from ..models import Deal, Game, GameQuerySet
from ..service import queues

FIND_LOSSES = "reviews.losses"
SAMPLE_SIZE = 2000
WORST_CARDS = 3


@dataclass(frozen=True)
class Card:
    number: int
    label: str
    home: int
    parked: int
    losses: int

    @property
    def players(self) -> int:
        return self.home + self.parked

    @property
    def home_percent(self) -> int:
        return round(100 * self.home / self.players) if self.players else 0

    @property
    def parked_percent(self) -> int:
        return 100 - self.home_percent if self.players else 0


@dataclass(frozen=True)
class Field:
    cards: list[Card]
    games: int
    wins: int
    losses_untraced: int

    @property
    def is_sample(self) -> bool:
        return self.games == SAMPLE_SIZE

    @property
    def worst_cards(self) -> list[Card]:
        costly = [card for card in self.cards if card.losses]
        return sorted(costly, key=lambda card: -card.losses)[:WORST_CARDS]


def field_of(deal: Deal) -> Field:
    """Asks a worker to trace the losses that have not been yet."""
    rows = list(_sample(deal.pk).values_list("status", "log", "loss__card"))
    parked = Counter(
        (number, move[1] in PILES)
        for _, log, _ in rows
        for number, move in enumerate((move for move, _ in log if move[0] == STOCK), start=1)
    )
    losses: Counter[int | None] = Counter(card for status, _, card in rows if status != Status.WON)
    if losses[None]:
        queues.remind(FIND_LOSSES, str(deal.pk))
    cards = [
        Card(number, rank_label(rank), parked[number, False], parked[number, True], losses[number])
        for number, rank in enumerate(deal.cards, start=1)
    ]
    return Field(cards, len(rows), len(rows) - losses.total(), losses[None])


def untraced_losses(deal_id: int) -> GameQuerySet:
    sampled = Game.objects.filter(pk__in=_sample(deal_id).values("pk"))
    return sampled.filter(loss=None).exclude(status=Status.WON).select_related("deal")


def _sample(deal_id: int) -> GameQuerySet:
    # Ids are random, so the first of them are a fair sample of a very large field.
    return Game.objects.filter(deal_id=deal_id, ranked=True).ended().order_by("pk")[:SAMPLE_SIZE]
