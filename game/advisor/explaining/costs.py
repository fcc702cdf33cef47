"""When a move gives away enough to be stopped."""

# Chances are the advisor's. A person's run lower, and fall further with each slip.
MUCH = 0.05


def is_costly(chance: float, best_chance: float) -> bool:
    return best_chance - chance >= MUCH or chance == 0 < best_chance
