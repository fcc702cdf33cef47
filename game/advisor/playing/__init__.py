"""Choosing a move, and the plan to show with it, by search on the network's estimates."""
