"""A contest on one deal, which all begin together and which ends with its last game."""
