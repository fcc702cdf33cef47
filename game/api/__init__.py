"""The HTTP API's routes for games, and their shapes."""
