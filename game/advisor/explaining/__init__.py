"""Finding the facts behind a move. `game.wording` has their sentences.

`hints` says why the advised move is good. The rest says why another is worse: `remedies` chooses
the better move, `candidates` lists the `flaws` that might be to blame, and `causes` lets through
only what really is. `chip_hints` and `chip_flaws` do the same in the terms of a table's chips.
"""
