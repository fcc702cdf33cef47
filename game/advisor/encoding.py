"""Positions in the form that the kernels read.

A table is a byte for each card placed so far, in the order of the deal. For a card at home it is
the slot (0 to 47), and for a parked card 48 + 13 * pile + rank. Cards keep their index from one
table to the next, which lets a labelling be carried along a game.
"""

from collections import Counter
from typing import TypeAlias

from game.engine import PILES, RANKS, STOCK, STOCK_CARDS, STOCK_SIZE, Layout, View
from game.engine.cards import FOUNDATIONS

Table: TypeAlias = bytes
History: TypeAlias = tuple[Table, ...]  # the empty table, then the table after each stock card

RUN = 12  # slots on one foundation


def pile_of(code: int) -> int | None:
    return (code - STOCK_SIZE) // 13 if code >= STOCK_SIZE else None


def rank_of(code: int) -> str:
    return RANKS[(code - STOCK_SIZE) % 13] if code >= STOCK_SIZE else STOCK_CARDS[code]


def unseen_ranks(table: Table) -> Counter[str]:
    return Counter(STOCK_CARDS) - Counter(map(rank_of, table))


def cards_by_pile(table: Table, count: int = len(PILES)) -> list[list[int]]:
    """Each pile's cards from the bottom up, as indexes into the table."""
    piles: list[list[int]] = [[] for _ in range(count)]
    for card, code in enumerate(table):
        if (pile := pile_of(code)) is not None:
            piles[pile].append(card)
    return piles


def layout_of(table: Table, pile_count: int = len(PILES)) -> Layout:
    heights, piles = [1, 1, 1, 1], [""] * pile_count
    for code in table:
        if (pile := pile_of(code)) is None:
            heights[code // RUN] += 1
        else:
            piles[pile] += rank_of(code)
    return Layout(tuple(heights), tuple(piles))


def slot_for(rank: str, foundation: str) -> int:
    return STOCK_CARDS.index(rank, FOUNDATIONS.index(foundation) * RUN)


def after(table: Table, move: str, turned: str | None) -> Table:
    """The table after a legal move."""
    source, target = move[0], move[1]
    if source == STOCK:
        assert turned
        if target in PILES:
            return table + bytes([STOCK_SIZE + 13 * PILES.index(target) + RANKS.index(turned)])
        return table + bytes([slot_for(turned, target)])
    lowest = STOCK_SIZE + 13 * PILES.index(source)
    top = len(table) - 1
    while not lowest <= table[top] < lowest + 13:
        top -= 1
    return table[:top] + bytes([slot_for(rank_of(table[top]), target)]) + table[top + 1 :]


def replay(view: View, until: int | None = None) -> tuple[History, Table]:
    """The history up to the last stock placement, and the table as it is now.

    `until` stops short, as the end of a slice of the moves does.
    """
    history, table = [b""], b""
    for move in view.moves[:until]:
        table = after(table, move, view.seen[len(table) : len(table) + 1])
        if move[0] == STOCK:
            history.append(table)
    return tuple(history), table


def ending_in(history: History, table: Table) -> History:
    """The history with a table that may have had pile plays since the last placement."""
    return history if table == history[-1] else (*history, table)


def next_slots(table: Table) -> list[int]:
    """The slot that each unfinished foundation fills next."""
    heights = layout_of(table).foundations
    return [RUN * index + height - 1 for index, height in enumerate(heights) if height <= RUN]


def passed_over(table: Table) -> list[tuple[int, int]]:
    """Each card that lay open when the last was placed, paired with each slot that was next."""
    cards = [pile[-1] for pile in cards_by_pile(table[:-1]) if pile]
    if table and table[-1] >= STOCK_SIZE:
        cards.append(len(table) - 1)
    slots = next_slots(table[:-1])
    return [(card, slot) for card in cards for slot in slots]


def plays_towards(table: Table, goal: Table) -> list[str]:
    """The pile plays that are open now and that a later table has made."""
    layout = layout_of(table)
    return [
        PILES[pile] + FOUNDATIONS[goal[cards[-1]] // RUN]
        for pile, cards in enumerate(cards_by_pile(table))
        if cards and _is_next(layout, goal[cards[-1]])
    ]


def steps_towards(table: Table, goal: Table) -> list[str]:
    """The moves that can come first on the way to a table at most one card longer."""
    steps = plays_towards(table, goal)
    if len(goal) > len(table):
        target = pile_of(goal[-1])
        if target is None:
            if _is_next(layout_of(table), goal[-1]):
                steps.append(STOCK + FOUNDATIONS[goal[-1] // RUN])
        elif all(goal[card] == table[card] for card in cards_by_pile(table)[target]):
            steps.append(STOCK + PILES[target])
    return steps


def _is_next(layout: Layout, code: int) -> bool:
    return code < STOCK_SIZE and layout.foundations[code // RUN] == code % RUN + 1


def moves_by_labels(table: Table, labels: list[int], targets: list[int]) -> list[str]:
    """Follow a plan from a table: play each pile card once it is ready, and place the stock.

    `labels` covers the table's cards and the new ones; `targets` has each new card's pile, or
    4 for home.
    """
    piles = [[labels[card] for card in cards] for cards in cards_by_pile(table)]
    heights = list(layout_of(table).foundations)
    moves = []

    def go_home(source: str, slot: int) -> None:
        heights[slot // RUN] += 1
        moves.append(source + FOUNDATIONS[slot // RUN])

    def play_ready_cards() -> None:
        while ready := [
            pile
            for pile, slots in enumerate(piles)
            if slots and heights[slots[-1] // RUN] == slots[-1] % RUN + 1
        ]:
            go_home(PILES[ready[0]], piles[ready[0]].pop())

    play_ready_cards()
    for slot, target in zip(labels[len(table) :], targets, strict=True):
        if target < len(PILES):
            piles[target].append(slot)
            moves.append(STOCK + PILES[target])
        else:
            go_home(STOCK, slot)
        play_ready_cards()
    return moves
