"""A fact is true of the move played and false of the better one, by searches of the tests' own."""

import json
import random
from collections import Counter
from functools import lru_cache

import pytest

from game import advisor
from game.advisor import contrast_proofs
from game.advisor.contrast import Fact, Flaw, contrast
from game.engine import PILES, SEQUENCES, Layout, Level, Position, shuffled_deal
from game.learn.themes import Theme
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.one_plan import ROOKIE
from tests.game.advisor.positions import opening, scribbled

STEPS = (1, 2, 3, 4)


class Marked(tuple):
    """Foundation heights, and piles of (rank, mark)."""

    @classmethod
    def of(cls, view, marks):
        marks = marks or [[None] * len(pile) for pile in view.piles]
        piles = (tuple(zip(*each, strict=True)) for each in zip(view.piles, marks, strict=True))
        return cls((view.foundations, tuple(piles)))

    @property
    def layout(self):
        return Layout(self[0], tuple("".join(rank for rank, _ in pile) for pile in self[1]))

    def after(self, move, turned):
        """None if a card goes elsewhere than it is marked for."""
        heights, piles = self.layout.move(move, turned).foundations, list(self[1])
        if move[1] in PILES:
            piles[PILES.index(move[1])] += ((turned, None),)
        elif move[0] in PILES:
            *rest, (_, mark) = piles[PILES.index(move[0])]
            piles[PILES.index(move[0])] = tuple(rest)
            if mark not in (None, int(move[1])):
                return None
        return Marked((heights, tuple(piles)))


@lru_cache(500_000)
def clears(table):
    """Take a top card home, with all that comes before it from the stock, until none is left."""
    if table is None:
        return False
    heights, piles = table
    spare = Counter("".join(row[height:] for row, height in zip(SEQUENCES, heights, strict=True)))
    spare.subtract(rank for pile in piles for rank, _ in pile)
    ways = []
    for index, pile in enumerate(piles):
        for step in ([pile[-1][1]] if pile[-1][1] else STEPS) if pile else ():
            place = SEQUENCES[step - 1].index(pile[-1][0])
            between = SEQUENCES[step - 1][heights[step - 1] : place]
            if place >= heights[step - 1] and all(spare[rank] > 0 for rank in between):
                higher = (*heights[: step - 1], place + 1, *heights[step:])
                ways.append(
                    (len(between), higher, (*piles[:index], pile[:-1], *piles[index + 1 :]))
                )
    ways.sort(key=lambda way: way[0])
    return not any(piles) or any(clears(Marked(way[1:])) for way in ways)


def endings(table, rank):
    """The tables that can clear once this card is placed, after any plays from the piles."""
    for move in sorted(table.layout.card_moves(rank), reverse=True) if table else ():
        if clears(following := table.after(move, rank)):
            yield from [following] if move[0] == "s" else endings(following, rank)


def remarked(view, marks, changes):
    rows = marks or [[None] * len(pile) for pile in view.piles]
    return [
        [changes.get((pile, depth), mark) for depth, mark in enumerate(row)]
        for pile, row in enumerate(rows)
    ]


def has_flaw(fact, view, marks, move):
    """What the fact's sentence says, asked of either move."""
    turned, piles, flaw = view.turned, view.piles, fact.flaw
    pile = PILES.index(move[1]) if move[1] in PILES else None
    left = view.layout.move(move, turned)

    def table(marks=None):
        return Marked.of(view, marks).after(move, turned)

    def distance(rank, step):
        return (SEQUENCES[step - 1][view.foundations[step - 1] :] + "-" * 99 + rank).index(rank)

    def need(pile, depth):
        mark = marks and marks[pile][depth]
        return min(distance(piles[pile][depth], step) for step in ([mark] if mark else STEPS))

    def one_change_is_enough():
        cards = [(pile, depth) for pile, ranks in enumerate(piles) for depth in range(len(ranks))]
        return any(clears(table(remarked(view, marks, {card: None}))) for card in cards)

    def count(found):
        assert found == fact.counts[move == fact.better]
        return found == fact.counts[0]

    match flaw:
        case Flaw.LOCKS:
            return not clears(table())
        case Flaw.STRANDS:
            return not (clears(table()) if move[0] == "s" else any(endings(table(), turned)))
        case Flaw.IGNORES_MARK:
            return table(marks) is None
        case Flaw.TAKES_MARKED:
            ((at, depth),) = fact.cards
            is_rival = move[0] != PILES[at] or depth != len(piles[at]) - 1
            filled = SEQUENCES[marks[at][depth] - 1][: left.foundations[marks[at][depth] - 1]]
            return is_rival and piles[at][depth] in filled
        case Flaw.CLASHES:
            named = remarked(view, None, {(at, deep): marks[at][deep] for at, deep in fact.cards})
            return not clears(table(named if move == fact.played else marks))
        case Flaw.UPSETS_MARKS:
            return not one_change_is_enough()
        case Flaw.NO_PLACE | Flaw.NO_MARKED_PLACE:
            now = table(marks if flaw is Flaw.NO_MARKED_PLACE else None)
            assert all(view.unseen[rank] for rank in fact.coming)
            ends = [now] if move[0] == "s" else endings(now, turned)
            roomy = all if move == fact.better else any
            return not any(roomy(any(endings(end, rank)) for rank in fact.coming) for end in ends)
        case Flaw.BURIES:
            return turned == "K" and count(len(piles[pile].replace("K", "")))
        case Flaw.LAST_EMPTY:
            return "" not in left.piles and (view.unseen["K"] or not fact.coming)
        case Flaw.COVERS_KINGS:
            return view.unseen["K"] and all(each.strip("K") for each in left.piles)
        case Flaw.COVERS_PLAY:
            return pile == fact.cards[0][0] and piles[pile][-1] in view.layout.needs
        case Flaw.SKIPS_PLAY:
            return move[0] == "s" and piles[fact.cards[0][0]][-1] in view.layout.needs
        case Flaw.PARKS_PLAYABLE:
            return pile is not None and view.layout.needs[int(fact.better[1]) - 1] == turned
        case Flaw.NO_FOLLOWER:
            return left.piles[fact.cards[0][0]][-1] not in left.needs
        case Flaw.TAKES_PLACE:
            assert fact.ranks == fact.rank
            return not clears(table(remarked(view, None, {fact.cards[0]: int(fact.played[1])})))
        case Flaw.TOO_SOON:
            return move == fact.played and pile is None
        case Flaw.COVERS_SOONER:
            own = min(distance(turned, step) for step in STEPS)
            assert distance(fact.ranks, fact.step) < own
            return any(need(pile, depth) < own for depth in range(len(piles[pile])))
        case Flaw.COVERS_NEARER:
            assert distance(fact.ranks[0], fact.step) == need(*fact.cards[0])
            return need(pile, len(piles[pile]) - 1) < need(*fact.cards[1])
        case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
            gaps = (1,) if flaw is Flaw.MISSES_RUN else (1, 2, 3)
            return not piles[pile] or all(
                distance(piles[pile][-1], step) - distance(turned, step) not in gaps
                for step in (STEPS if move == fact.played else [fact.step])
            )
        case Flaw.FEWER_PILES:
            parks = ("s" + each for each in view.level.piles)
            return count(sum(clears(table().after(park, fact.coming)) for park in parks))
        case Flaw.SPENDS_EMPTY:
            return left.piles.count("") < piles.count("")
        case Flaw.NARROW_JOB:
            heights, stacks = Marked.of(view, None)
            marked = (
                (*stacks[:pile], (*stacks[pile], (turned, step)), *stacks[pile + 1 :])
                for step in STEPS
            )
            return count(sum(clears(Marked((heights, each))) for each in marked))
        case Flaw.FEWER_JOBS:
            marked = (remarked(view, None, {fact.cards[0]: step}) for step in STEPS)
            return count(sum(clears(table(each)) for each in marked))
    raise AssertionError(f"No check for {flaw}")


def costly_moves(seed, level=None):
    """(view, move, better, marks) along a weak game, for as long as it can be won."""
    rng = random.Random(seed)
    level = level or (Level.PEEK if seed % 10 == 9 else Level.CLASSIC)
    position = Position.start(shuffled_deal(rng), level)

    def untidily(view):
        return by_rank_range(view) if rng.random() > 0.2 else rng.choice(view.card_moves)

    policy = [untidily, untidily, ROOKIE._replace(noise=5).move][seed % 3]
    while position.card_moves():
        view = position.view()
        move, rates = policy(view), advisor.rate_moves(view)
        better = next(iter(rates))
        if rates[better] < 0.05:
            return
        if rates[better] - rates[move] >= 0.05:
            marks = rng.choice([None, None, advisor.advise(view).marks, scribbled(view, rng)])
            yield view, move, better, marks
        position = position.play(move)


def check_games(seeds, level=None):
    met = Counter()
    for case in (case for seed in seeds for case in costly_moves(seed, level)):
        view, played, better, marks = case
        fact = contrast(*case)
        met[fact and fact.flaw] += 1
        if fact:
            assert has_flaw(fact, view, marks, played), (fact, view, marks)
            assert not has_flaw(fact, view, marks, better), (fact, view, marks)
            drawn = [view.piles[pile] + (view.turned or "") for pile, _ in fact.cards]
            assert [drawn[at][depth] for at, (_, depth) in enumerate(fact.cards)] == [*fact.ranks]
            assert all(len(words.split()) < 20 for words in (fact.sentence(), fact.instead()))
            assert Fact.from_json(json.loads(json.dumps(fact.to_json()))) == fact
    return met


def test_facts_about_a_few_weak_games_tell_the_two_moves_apart():
    assert len(check_games(range(4))) >= 5
    assert len(check_games(range(4), Level.EXPERT)) >= 3


@pytest.mark.slow
def test_facts_about_100_weak_expert_games_tell_the_two_moves_apart():
    met = check_games(range(4, 104), Level.EXPERT)
    assert met[None] / met.total() < 0.2


@pytest.mark.slow
def test_facts_about_300_weak_games_tell_the_two_moves_apart_and_cover_most_costly_moves():
    met = check_games(range(4, 304))
    assert met[None] / met.total() < 0.12
    assert len(set(Flaw) - set(met)) <= 2


def test_a_lock_is_told_with_its_cards():
    fact = contrast(opening("QKKKK", "sa sa sa sa").view(), "sa", "sb")
    assert (fact.theme, fact.cards) == (Theme.KINGS, tuple((0, depth) for depth in range(5)))
    assert fact.sentence().startswith("On pile A, the king locks the piles: ")
    assert fact.instead() == "Put the king on pile B: the piles can still clear."


def test_the_players_own_marks_give_the_reason():
    view = opening("66", "sa").view()
    assert contrast(view, "s3", "sb").flaw is Flaw.TAKES_PLACE
    fact = contrast(view, "s3", "sb", ((3,), (), (), ()))
    assert fact.sentence() == "On +3, the 6 takes the place you marked for the 6 on pile A."


def test_nothing_is_said_of_moves_that_are_alike_or_of_a_better_move_that_locks():
    view = opening("QKKKK", "sa sa sa sa").view()
    assert [contrast(view, *moves) for moves in (("sb", "sc"), ("sb", "sb"), ("sb", "sa"))] == [
        None
    ] * 3


def test_a_search_that_runs_out_of_steps_claims_no_lock(monkeypatch):
    monkeypatch.setattr(contrast_proofs, "STEPS", 1)
    assert contrast(opening("QKKKK", "sa sa sa sa").view(), "sa", "sb").flaw is Flaw.BURIES


@pytest.mark.parametrize("wrong", [("a1", "sa"), ("sa", "resign"), ("sa", "sb", ((1,), (), ()))])
def test_a_move_or_marks_that_do_not_fit_the_view_are_refused(wrong):
    with pytest.raises(ValueError, match=r"not a card move|one list for each pile"):
        contrast(opening("7").view(), *wrong)
