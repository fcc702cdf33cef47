"""The game's socket, and what every socket needs: identity, database threads and broadcasts."""
