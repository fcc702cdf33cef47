"""The lines of a deal that a game is compared with as it ends."""

from collections.abc import Mapping, Sequence

from game.engine import Level
from game.engine.likeness import STARS

from ...players import HOUSE_PLAYERS
from ...players.by_chips import play_by_chips

# The weaker bots play too much as people do.
COPIED_BOTS = tuple(bot for bot in HOUSE_PLAYERS if bot.key in ("master", "points"))


def known_lines(
    deal: str, level: Level, solution: Sequence[str], played: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """`played` has the card moves of those bots that have played the deal already, by key."""
    lines = {"solver": solution, STARS: play_by_chips(deal, level).moves}
    for bot in COPIED_BOTS:
        lines[bot.key] = played.get(bot.key) or bot.play(deal, level).moves
    return {name: " ".join(moves) for name, moves in lines.items()}
