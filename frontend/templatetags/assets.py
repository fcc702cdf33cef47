"""The stylesheets and ES modules that a page loads."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils.html import format_html, format_html_join

register = template.Library()

_IMPORT = re.compile(r'^(?:import|export)\s[^;"]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def stylesheets(*names: str) -> str:
    return _stylesheets(settings.STATIC_URL, names)


@register.simple_tag
def module(path: str) -> str:
    """With all that it imports, which a browser would find a layer at a time."""
    return (_module.__wrapped__ if settings.DEBUG else _module)(settings.STATIC_URL, path)


@cache
def _stylesheets(prefix: str, names: tuple[str, ...]) -> str:
    link = '<link rel="stylesheet" href="{}css/{}.css">'
    return format_html_join("", link, ((prefix, name) for name in names))


@cache
def _module(prefix: str, path: str) -> str:
    link = '<link rel="modulepreload" href="{}{}">'
    links = format_html_join("", link, ((prefix, each) for each in _imports_of(path)))
    return format_html('<script type="module" src="{}{}"></script>{}', prefix, path, links)


def _imports_of(entry: str) -> list[str]:
    found = [entry]
    for path in found:
        for name in _IMPORT.findall(Path(str(finders.find(path))).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(path, "..", name))
            if imported not in found:
                found.append(imported)
    return found[1:]
