"""Making a token's secret, and knowing it again. Only its digest is stored."""

import hashlib
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import changes
from ..models import User
from .models import Token

# So that a secret scanner, or a person, can tell what has leaked.
PREFIX = "calc_"
MOST_TOKENS = 20
NOTE_USE_EVERY = timedelta(hours=1)


@transaction.atomic
def issue(player: User, label: str) -> str:
    """The new token's secret, or a `ValidationError`."""
    if not changes.locked(player).is_active:
        raise ValidationError(_("A banned account can have no token."))
    if player.tokens.count() >= MOST_TOKENS:
        message = ngettext(
            "An account can have {count} token. Revoke one first.",
            "An account can have {count} tokens. Revoke one first.",
            MOST_TOKENS,
        )
        raise ValidationError(message.format(count=MOST_TOKENS))
    secret = PREFIX + get_random_string(40)
    player.tokens.create(label=label, digest=digest_of(secret))
    return secret


def holder_of(secret: str) -> User | None:
    tokens = Token.objects.filter(digest=digest_of(secret), player__is_active=True)
    if (token := tokens.select_related("player").first()) is None:
        return None
    if token.used_at is None or timezone.now() - token.used_at > NOTE_USE_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=timezone.now())
    return token.player


def digest_of(secret: str) -> str:
    # 238 random bits cannot be guessed, so a password's salt and slowness would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
