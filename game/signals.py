from django.dispatch import Signal

# All are sent inside the transaction that makes the change.
# With `game`, as it ends.
game_ended = Signal()
# With `games` that ended, were taken off the boards or put back: for all that derives from results.
result_changed = Signal()
# With the viewers `guest` and `account`, at sign-in: for all else that a guest owns.
guest_adopted = Signal()
