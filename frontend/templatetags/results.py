"""A result's chart. A finish changes few of its bands, so each is rendered once."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from leaderboard.results.summary import Band

register = template.Library()


@register.simple_tag
def chart(bands: list[Band]) -> str:
    return mark_safe("".join(map(_band, bands)))


@lru_cache(maxsize=256)
def _band(band: Band) -> str:
    return render_to_string("game/_band.html", {"band": band})
