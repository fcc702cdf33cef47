"""Every board: what counts, how it is stored, and how it is read."""
