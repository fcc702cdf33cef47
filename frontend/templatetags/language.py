"""The page's language, and its way of writing dates, numbers and levels."""

from django import template
from django.conf import settings
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe

from accounts import languages
from game.wording import formats, titles

register = template.Library()
register.filter(formats.day)
register.filter(formats.number)
register.filter(formats.ordinal)
register.filter(formats.percentage)
register.simple_tag(formats.days)
register.filter(titles.level_title)
register.filter(titles.level_summary)
register.filter(titles.theme_title)


@register.simple_tag
def language_tag() -> str:
    """Plain `en`, so that the page's scripts write times as the browser's own English does."""
    return "en" if (language := languages.active()) == languages.english() else language


@register.simple_tag
def text_direction() -> str:
    return formats.locale().text_direction


@register.simple_tag
def language_choices() -> str:
    """Each by its own name, which Django's list of them would translate."""
    button = '<button class="button" name="language" value="{0}" lang="{0}"{1}>{2}</button>'
    current = {languages.active(): mark_safe(' aria-current="true" autofocus')}
    choices = ((code, current.get(code, ""), name) for code, name in settings.LANGUAGES)
    return format_html_join("", button, choices)
