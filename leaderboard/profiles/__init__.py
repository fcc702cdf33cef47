"""A player's record, derived from their games, and who follows whom."""
