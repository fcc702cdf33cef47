"""A result's chart. A finish changes few of its bands, so each is rendered once a language."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from leaderboard.results.summary import Band

register = template.Library()


@register.simple_tag
def chart(bands: list[Band]) -> str:
    language = get_language()
    return mark_safe("".join(_band(each, language) for each in bands))


@lru_cache(maxsize=256)
def _band(band: Band, language: str) -> str:
    return render_to_string("game/_band.html", {"band": band})
