"""Bot accounts. One is made new and never from a person's, so no result changes sides."""

from django.db import transaction

from .forms import clean_free_name
from .models import User
from .tokens import bearers


@transaction.atomic
def create(name: str) -> str:
    """Returns its first token, since it has no password. A bad name is a `ValidationError`."""
    bot = User.objects.create_user(clean_free_name(name), bot_account=True)
    return bearers.issue(bot, bearers.BY_OPERATOR)
