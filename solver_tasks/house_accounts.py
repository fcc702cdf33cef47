"""The accounts of the house's bots, each made when it first plays."""

from contextlib import suppress
from itertools import chain, count

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError

from accounts import former_names
from accounts.models import User

from .players import HousePlayer

_TRIES = 3


def account_of(bot: HousePlayer) -> User:
    """A player may have had its name before that was reserved. The bot then adds a number."""
    for _ in range(_TRIES - 1):
        # Someone may take the name between our look and our write.
        with suppress(IntegrityError):
            return _get_or_create(bot)
    return _get_or_create(bot)


def _get_or_create(bot: HousePlayer) -> User:
    defaults = {"username": lambda: _free_name(bot), "password": make_password(None)}
    return User.objects.get_or_create(house_key=bot.key, defaults=defaults)[0]


def _free_name(bot: HousePlayer) -> str:
    names = chain([bot.name], (f"{bot.name} {number}" for number in count(2)))
    unused = (name for name in names if not User.objects.named_like(name).exists())
    return next(name for name in unused if not former_names.is_held(name))
