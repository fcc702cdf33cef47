"""All that is stored about a player. Each app adds its part in a module of this name."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from .models import User

Part = Callable[[User], Any]

_parts: dict[str, Part] = {}


def part(describe: Part) -> Part:
    """Add what this function returns to every export, under the function's name."""
    _parts[describe.__name__] = describe
    return describe


def everything_about(player: User) -> dict[str, Any]:
    autodiscover_modules("export")
    parts = {name: describe(player) for name, describe in sorted(_parts.items())}
    return {"format": "calculation-export", "version": 1, "exported_at": timezone.now(), **parts}


@part
def account(player: User) -> dict[str, Any]:
    fields = ("id", "username", "email", "date_joined", "last_login", "watchable")
    return {name: getattr(player, name) for name in fields}
