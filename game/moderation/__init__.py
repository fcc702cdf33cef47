"""The moderators' queue: reports, flagged names, held games and signs of help."""
