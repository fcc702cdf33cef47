"""Learning from ended games. Callers have already asked `game.access` who may see them."""
