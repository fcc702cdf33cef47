from django.dispatch import Signal

# Sent with `game` inside the transaction that ends it, for aggregates that must stay in step.
game_ended = Signal()
