from django.dispatch import Signal

# Both are sent inside the transaction that makes the change.
# With `game`, as it ends.
game_ended = Signal()
# With `games` that ended, were taken off the boards or put back: for all that derives from results.
result_changed = Signal()
