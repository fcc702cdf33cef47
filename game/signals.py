from django.dispatch import Signal

# All are sent inside the transaction that makes the change.
# With `game`, as it ends.
game_ended = Signal()
# With `games` that ended, were taken off the boards or put back: for all that derives from results.
result_changed = Signal()
# With `game` and the `copy` that was found in it, as it ends.
game_held = Signal()
# With `game`, which a moderator has taken off the boards or put back.
result_judged = Signal()
# With `game`, in whose hold or signs of help a moderator has found nothing wrong.
game_cleared = Signal()
