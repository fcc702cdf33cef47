from accounts.models import User


def lock_player(player_id: int, *others: int) -> None:
    """Make other transactions about these players wait for this one. References to them do not."""
    players = User.objects.filter(pk__in=[player_id, *others]).order_by("pk")
    list(players.select_for_update(no_key=True).values("pk"))
