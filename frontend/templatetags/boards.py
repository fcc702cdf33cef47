"""A board page's lists. They change little from reader to reader, so each is rendered once.

A rendering is kept under all that it shows, so it is never stale nor another reader's.
"""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from game.wording import formats
from leaderboard.boards.entries import Entry
from leaderboard.boards.spectating import Table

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
    context = {"entry": entry, "is_mine": is_mine, "may_replay": may_replay}
    return render_to_string("leaderboard/_row.html", context).strip()


@register.simple_tag
def playing_now(tables: list[Table]) -> str:
    return _playing_now(tuple(tables), get_language())


@lru_cache(maxsize=16)
def _playing_now(tables: tuple[Table, ...], language: str) -> str:
    return render_to_string("leaderboard/playing_now.html", {"playing": tables})


@register.simple_tag
def weekdays() -> list[str]:
    """A calendar's headings. Its weeks begin on Monday everywhere, as the boards' do."""
    names = formats.locale().days["stand-alone"]["abbreviated"]
    return [names[day] for day in range(7)]
