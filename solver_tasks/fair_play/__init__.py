"""Signs that a rated game was played with help, for a moderator to judge."""
