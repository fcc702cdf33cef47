from accounts.export import part
from accounts.models import User

from .models import Reminder


@part
def reminder(player: User) -> object:
    return (
        Reminder.objects.filter(player=player).values("hour", "due_at", "sent_at", "site").first()
    )
