"""How everyone on a deal's board played each card."""

import json
from collections import Counter
from dataclasses import dataclass

from django.db.models import TextField
from django.db.models.functions import Cast

from ..engine import PILES, STOCK, Status, rank_label
from ..models import Deal, Game, GameQuerySet
from ..service import queues

FIND_LOSSES = "reviews.losses"
SAMPLE_SIZE = 2000
# A game needs at most 97 moves. One with hundreds of undos would cost as much to read as twenty.
LONGEST_LOG = 300
FEW_CARDS = 3
# The field split on a card if at least this share of those who placed it went the other way.
LEAST_SPLIT = 0.1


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
    def minority(self) -> int:
        return min(self.home, self.parked)

    @property
    def home_percent(self) -> int:
        return round(100 * self.home / self.players)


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
        return sorted(costly, key=lambda card: -card.losses)[:FEW_CARDS]

    @property
    def split_cards(self) -> list[Card]:
        """Those on which most players went against the rest, in the stock's order."""
        split = [card for card in self.cards if card.minority >= LEAST_SPLIT * card.players > 0]
        widest = sorted(split, key=lambda card: -card.minority)[:FEW_CARDS]
        return [card for card in split if card in widest]


def field_of(deal: Deal) -> Field:
    """Asks a worker to trace the losses that have not been yet."""
    parked: Counter[tuple[int, bool]] = Counter()
    losses: Counter[int | None] = Counter()
    wins = 0
    # Parsed one at a time: holding them all would set off the garbage collector again and again.
    as_text = Cast("log", TextField())
    for status, log, card in _sample(deal.pk).values_list("status", as_text, "loss__card"):
        placed = (move for move, _ in json.loads(log) if move[0] == STOCK)
        parked.update(enumerate((move[1] in PILES for move in placed), start=1))
        if status == Status.WON:
            wins += 1
        else:
            losses[card] += 1
    if losses[None]:
        queues.request_throttled(FIND_LOSSES, str(deal.pk))
    cards = [
        Card(number, rank_label(rank), parked[number, False], parked[number, True], losses[number])
        for number, rank in enumerate(deal.cards, start=1)
    ]
    return Field(cards, wins + losses.total(), wins, losses[None])


def untraced_losses(deal_id: int) -> GameQuerySet:
    sampled = Game.objects.filter(pk__in=_sample(deal_id).values("pk"))
    return sampled.filter(loss=None).exclude(status=Status.WON).select_related("deal")


def _sample(deal_id: int) -> GameQuerySet:
    # Ids are random, so the first of them are a fair sample of a very large field.
    ranked = Game.objects.filter(deal_id=deal_id, ranked=True, v__lte=LONGEST_LOG)
    return ranked.ended().order_by("pk")[:SAMPLE_SIZE]
