"""Learning to win: the themes, lessons and the coach."""
