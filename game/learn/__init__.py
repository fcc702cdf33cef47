"""Learning to win: the course and its lessons."""
