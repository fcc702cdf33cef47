"""Reminders to play: by mail, or as an entry in the player's calendar."""
