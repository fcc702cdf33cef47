"""A board's rows. Most are the same from one reader to the next, so each is rendered once."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from leaderboard.boards.entries import Entry

register = template.Library()


@register.simple_tag(takes_context=True)
def rows(context: Context, entries: Iterable[Entry] | Entry | None) -> str:
    me, language = context["page"].me, get_language()
    mine, may_replay = me and me.player.pk, bool(context.get("may_replay"))
    listed = [entries] if isinstance(entries, Entry) else entries or []
    return mark_safe(
        "".join(_row(each, each.player.pk == mine, may_replay, language) for each in listed)
    )


@lru_cache(maxsize=1024)
def _row(entry: Entry, is_mine: bool, may_replay: bool, language: str) -> str:
    """The arguments are all that the row can show, so it is never stale nor another reader's."""
    context = {"entry": entry, "is_mine": is_mine, "may_replay": may_replay}
    return render_to_string("leaderboard/_row.html", context).strip()
