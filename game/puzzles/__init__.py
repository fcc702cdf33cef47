"""Positions with one clear idea, and a player's own mistakes set again as drills."""
