from accounts.models import User


def lock_player(player_id: int) -> None:
    """Make other transactions about this player wait for this one. References to it do not."""
    list(User.objects.filter(pk=player_id).select_for_update(no_key=True).values("pk"))
