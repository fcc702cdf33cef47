"""What every socket needs: identity, database threads and broadcasts."""
