"""Private groups of players, with tables of their own."""
