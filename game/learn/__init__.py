"""Learning to win: the course, its lessons and the method that they teach."""
