"""What races and tournaments share. `game.contest_kinds` says how they differ."""
