"""All that is stored about a player. Each app adds its part in a module of this name."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from . import languages
from .invitations.models import Invitation
from .mail import addresses
from .models import User

Part = Callable[[User], Any]
Row = TypeVar("Row", bound=Model)

ROWS_A_QUERY = 500
CHUNK_LENGTH = 64 * 1024

_parts: dict[str, Part] = {}


def part(describe: Part) -> Part:
    """Add what this function returns, or the list that it yields, to every export by its name."""
    _parts[describe.__name__] = describe
    return describe


def in_batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    """For a long part. Unlike `iterator()`, this needs no connection between two batches."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_A_QUERY):
        yield list(rows.filter(pk__in=keys[start : start + ROWS_A_QUERY]))


def as_json(player: User) -> Iterator[str]:
    """In chunks, without ever holding all of it."""
    pieces = _json_pieces(player)
    while chunk := _next_chunk(pieces):
        yield chunk


@part
def account(player: User) -> dict[str, Any]:
    fields = ("id", "username", "email", "date_joined", "last_login")
    choices = ("watchable", "private", "marking", "language", "last_language")
    zone = ("time_zone", "former_time_zone", "time_zone_counts_at")
    pending = addresses.pending(player)
    return {name: getattr(player, name) for name in (*fields, *choices, *zone)} | {
        "email_confirmed": addresses.is_confirmed(player),
        "pending_email": pending.email if pending else "",
    }


@part
def linked_sign_ins(player: User) -> list[dict[str, Any]]:
    return [
        each.extra_data | {"linked_at": each.date_joined, "last_used_at": each.last_login}
        for each in SocialAccount.objects.filter(user=player)
    ]


@part
def tokens(player: User) -> list[Any]:
    return list(player.tokens.order_by("pk").values("label", "created_at", "used_at"))


@part
def invitations(player: User) -> list[Any]:
    """Without their links, which would let in whoever saw the file."""
    made = Invitation.objects.filter(made_by=player).order_by("pk")
    return list(made.values("note", "expires_at"))


def _next_chunk(pieces: Iterator[str]) -> str:
    chunk = ""
    # For each chunk anew, since the thread serves other readers in between.
    with languages.in_english():
        for piece in pieces:
            chunk += piece
            if len(chunk) >= CHUNK_LENGTH:
                break
    return chunk


def _json_pieces(player: User) -> Iterator[str]:
    autodiscover_modules("export")
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    heading = {"format": "calculation-export", "version": 1, "exported_at": timezone.now()}
    yield encode(heading).removesuffix("}")
    for name, describe in sorted(_parts.items()):
        yield f", {encode(name)}: "
        if isinstance(value := describe(player), Iterator):
            yield "["
            for count, each in enumerate(value):
                yield f"{', ' if count else ''}{encode(each)}"
            yield "]"
        else:
            yield encode(value)
    yield "}"
