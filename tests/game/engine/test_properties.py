import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import RANKS, SEQUENCES, IllegalMove, Level, Position, Status, shuffled_deal
from game.engine.view_reader import read_view

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
games = given(st.integers(0, 2**32), st.sampled_from(Level))
EVERY_MOVE = ["undo", "resign", *(a + b for a in "sabcd1234" for b in "sabcd1234")]


def wander(seed, level):
    """Each position of a game played at random, undos included."""
    rng = random.Random(seed)
    position = Position.start(shuffled_deal(rng), level)
    for _ in range(150):
        yield position
        if not (moves := position.legal()[:-1]):
            return
        position = position.play(rng.choices(moves, [5 if m[1].isdigit() else 1 for m in moves])[0])


@seeded
@games
def test_there_are_always_52_cards(seed, level):
    for position in wander(seed, level):
        foundations, piles = position.layout
        home = "".join(row[:height] for row, height in zip(SEQUENCES, foundations, strict=True))
        cards = home + "".join(piles) + position.deal[position.placed :]
        assert Counter(cards) == Counter(RANKS * 4)


@seeded
@games
def test_undo_restores_the_position_exactly(seed, level):
    for position in wander(seed, level):
        for move in position.card_moves():
            after = position.play(move)
            if move[0] != "s" and after.status is Status.PLAYING:
                assert after.play("undo") == position


@settings(seeded, max_examples=25)
@games
def test_a_view_never_depends_on_cards_face_down(seed, level):
    rng = random.Random(seed)
    for position in wander(seed, level):
        shown = position.placed + (2 if level.rules.peeks else 1)
        hidden = position.deal[shown:]
        reordered = position.deal[:shown] + "".join(rng.sample(hidden, len(hidden)))
        twin = Position.start(reordered, level).play_all(position.moves)
        assert (twin.view(), twin.legal()) == (position.view(), position.legal())


@settings(seeded, max_examples=10)
@games
def test_exactly_the_listed_moves_can_be_played(seed, level):
    for position in wander(seed, level):
        legal = position.legal()
        for move in EVERY_MOVE:
            if move in legal:
                assert position.play(move) != position
            else:
                with pytest.raises(IllegalMove):
                    position.play(move)


@settings(seeded, max_examples=10)
@games
def test_a_view_is_read_back_from_its_json(seed, level):
    for position in wander(seed, level):
        assert read_view(position.view().to_json()) == position.view()
