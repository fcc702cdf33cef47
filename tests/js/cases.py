"""Print cases for the page's copy of the rules, as the engine plays them."""

import json
import random

from django.conf import settings

from game.engine import IllegalMove, Level, Position, Status, chips, clashes, shuffled_deal
from game.engine.cards import FOUNDATIONS, PILES, SEQUENCES
from game.engine.chips import next_move
from game.engine.lines import standing_steps
from game.wording import say
from solver_tasks.players.by_chips import slipping
from tests.support.deals import winnable_deal

GAMES = 24
MARKED_TABLES = 400
CHIP_GAMES = 60


def refusal(position, move):
    try:
        position.play(move)
    except IllegalMove as error:
        return say(*error.args)
    return ""


def can_be_cleared(position, tried):
    if position.status is Status.WON:
        return True
    if position.layout in tried:
        return False
    tried.add(position.layout)
    return any(can_be_cleared(position.play(move), tried) for move in position.card_moves())


def describe(position):
    view = position.view()
    places = zip("s" + view.level.piles, (view.turned, *view.piles), strict=True)
    sources = [name for name, cards in places if cards]
    tries = [a + b for a in sources for b in "s" + PILES + FOUNDATIONS if a != b]
    playing = position.status is Status.PLAYING
    return {
        "view": view.to_json(),
        "playing": playing,
        "cardMoves": position.card_moves(),
        "canUndo": position.can_undo,
        "refusals": {move: why for move in tries if playing and (why := refusal(position, move))},
        "canFinish": not view.turned and can_be_cleared(position, set()),
    }


def game(seed):
    """Even seeds win, with some plays taken back. Odd ones are played at random."""
    rng, level = random.Random(seed), list(Level)[seed // 2 % len(Level)]
    deal, line = (shuffled_deal(rng), None) if seed % 2 else winnable_deal(seed, level)
    positions, moves = [Position.start(deal, level)], []
    while (position := positions[-1]).status is Status.PLAYING:
        if position.can_undo and rng.random() < 0.2:
            move = "undo"
        elif line:
            move = line[len(position.moves)]
        else:
            move = rng.choice(position.card_moves() or ["resign"])
        moves.append(move)
        positions.append(position.play(move))
    return {
        "deal": deal,
        "level": level,
        "piles": len(level.piles),
        "peeks": level.rules.peeks,
        "moves": moves,
        "status": position.status,
        "standing": [step.number for step in standing_steps(positions[0], moves)],
        "positions": [describe(each) for each in positions],
    }


def marked_table(seed):
    """Mostly marks that fit, so that the clashes are long rings as well as plain ones."""
    rng, level = random.Random(seed), Level.CLASSIC if seed % 4 else Level.EXPERT
    position, marks = Position.start(shuffled_deal(rng), level), [[] for _ in level.piles]
    for _ in range(rng.randint(2, 30)):
        move = rng.choice([move for move in position.card_moves() if move[0] == "s"])
        position = position.play(move)
        if move[1] in PILES:
            row = marks[PILES.index(move[1])]
            row.append(None)
            for mark in rng.sample([1, 2, 3, 4], 4):
                row[-1] = mark
                if rng.random() < 0.03 or not clashes(position.layout, marks):
                    break
            else:
                row[-1] = rng.choice([None, None, mark])

    def fits(pile, mark):
        after = [[*row, mark] if index == pile else row for index, row in enumerate(marks)]
        return (pile, len(marks[pile])) not in clashes(
            position.play(f"s{PILES[pile]}").layout, after
        )

    return book_keeping(position.view(), tuple(map(tuple, marks))) | {
        "clashes": clashes(position.layout, marks),
        "fits": [[fits(pile, mark) for mark in (1, 2, 3, 4)] for pile in range(len(marks))],
    }


def book_keeping(view, marks):
    offered = chips.chips_for(view, marks)
    star = chips.nearest(view, offered)
    return {
        "view": view.to_json(),
        "marks": marks,
        "chips": [chip and chip._asdict() for chip in offered],
        "star": star and star.pile,
        "kingsPile": chips.kings_pile(view),
        "home": chips.home_for(view, marks),
        "play": chips.ready_play(view.layout, marks),
    }


def chip_tables(seed):
    """Each position of a game with many slips, which often needs a change of marks."""
    rng, level = random.Random(seed), Level.CLASSIC if seed % 3 else Level.EXPERT
    position, marks = Position.start(shuffled_deal(rng), level), ((),) * len(level.piles)
    while position.turned and position.status is Status.PLAYING:
        yield book_keeping(position.view(), marks)
        move, marks = next_move(position.view(), marks, slipping(0.5, rng))
        position = position.play(move)


if __name__ == "__main__":
    settings.configure(USE_I18N=False)
    games = [game(seed) for seed in range(GAMES)]
    marked = [marked_table(seed) for seed in range(MARKED_TABLES)]
    chipped = [table for seed in range(CHIP_GAMES) for table in chip_tables(seed)]
    cases = {"sequences": SEQUENCES, "games": games, "marked": marked, "chipped": chipped}
    print(json.dumps(cases))
