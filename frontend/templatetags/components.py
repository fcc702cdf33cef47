"""Pieces of markup that many pages have."""

import secrets
from fnmatch import fnmatchcase

from django import template
from django.conf import settings
from django.shortcuts import resolve_url
from django.template.context import Context
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.template.loader_tags import BLOCK_CONTEXT_KEY
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from game.engine import Level

from .presentation import oneline

# Apart from the CSRF token, which a program may read once and send with many calls.
FORM_KEY = "form_key"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    """Django's tag with one more field, by which config/http/forms.py knows a rendered form."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), FORM_KEY, secrets.token_hex(12))


@register.simple_tag(takes_context=True)
def page_title(context: Context) -> str:
    """The `title` block once more, since a template can place a block only once."""
    return oneline(context.render_context[BLOCK_CONTEXT_KEY].get_block("title").render(context))


@register.simple_tag
def icon(name: str) -> str:
    # A page has dozens, and `static` takes longer than all the rest of this.
    svg = '<svg class="icon" aria-hidden="true"><use href="{}img/icons.svg#{}"/></svg>'
    return format_html(svg, settings.STATIC_URL, name)


@register.simple_tag
def columns(*headings: str) -> str:
    return format_html_join("", '<th scope="col">{}</th>', zip(headings))


@register.filter
def current(page: str | None, patterns: str) -> str:
    """The attribute of a navigation link that stands for this page."""
    is_current = any(fnmatchcase(page or "", pattern) for pattern in patterns.split())
    return mark_safe('aria-current="page"' if is_current else "")


@register.simple_block_tag
def arrow(content: str, direction: str, to: str, *args: object, suffix: str = "") -> str:
    """A stepper's link, labelled by its content. With an argument missing, there is none."""
    if not all(args):
        return ""
    link = '<a class="button square {}" href="{}" aria-label="{}">{}</a>'
    address = resolve_url(to, *args) + suffix
    return format_html(link, direction, address, oneline(content), icon(direction))


@register.simple_tag
def tile(to: str, icon_name: str, title: str, summary: str) -> str:
    item = '<li><a href="{}">{}<b>{}</b><span>{}</span></a></li>'
    return format_html(item, resolve_url(to), icon(icon_name), title, summary)


@register.simple_block_tag
def figure(content: str, label: str, value: object, unit: str = "", known: object = True) -> str:
    """One of a list of `figures`, with the content in small print. A dash stands for no value."""
    shown = f"{value}{unit}" if known and value not in (None, "") else "\N{EN DASH}"
    return format_html("<div><dt>{}<small>{}</small></dt><dd>{}</dd></div>", label, content, shown)


@register.simple_block_tag(takes_context=True)
def post(context: Context, content: str, to: str, *args: object, **options: object) -> str:
    """A form that is one button, labelled by the content. It may have `look`, `id` and `fields`."""
    button = {"action": resolve_url(to, *args), "label": oneline(content), **options}
    return render_to_string(
        "partials/post_button.html", button | {"csrf_token": context.get("csrf_token")}
    )


@register.simple_block_tag(takes_context=True)
def confirm(context: Context, content: str, label: str, *address: str, look: str = "") -> str:
    """A `post` that asks first. The content's first line asks, and the rest says what follows."""
    question, consequence = (oneline(mark_safe(part)) for part in content.strip().split("\n", 1))
    return post(context, label, *address, look=look, question=question, consequence=consequence)


@register.simple_block_tag(takes_context=True)
def switch(context: Context, content: str, route: str, name: str, is_on: bool, label: str) -> str:
    """A setting that one tap turns on or off. The content says what it does."""
    setting = {"route": route, "name": name, "is_on": is_on, "label": label, "help": content}
    return render_to_string(
        "partials/switch.html", setting | {"csrf_token": context.get("csrf_token")}
    )


@register.simple_tag(takes_context=True)
def start_button(
    context: Context,
    label: str,
    mode: str,
    look: str = "",
    offers_zone: bool = False,
    **deal: object,
) -> str:
    """Starts a game, on the deal given by `level`, `grade`, `number` or `date`."""
    fields = {"mode": mode} | {name: value for name, value in deal.items() if value}
    return post(context, label, "new_game", look=look, offers_zone=offers_zone, fields=fields)


@register.inclusion_tag("game/_level_choices.html")
def level_choices() -> dict[str, object]:
    return {"levels": list(Level)}


@register.inclusion_tag("partials/share.html")
def share(text: str, label: str, rows: int = 2, private: bool = False) -> dict[str, object]:
    return {"text": text, "label": label, "rows": rows, "private": private}
