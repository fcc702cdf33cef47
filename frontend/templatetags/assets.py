"""The stylesheets and ES modules that a page loads."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()

_IMPORT = re.compile(r'^(?:import|export)\s[^;"]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def stylesheets(*names: str) -> str:
    link = '<link rel="stylesheet" href="{}">'
    return format_html_join("", link, ([static(f"css/{name}.css")] for name in names))


@register.simple_tag
def module(path: str) -> str:
    """With all that it imports, which a browser would find a layer at a time."""
    imported = (_imports_of.__wrapped__ if settings.DEBUG else _imports_of)(path)
    links = format_html_join(
        "", '<link rel="modulepreload" href="{}">', ([static(each)] for each in imported)
    )
    return format_html('<script type="module" src="{}"></script>{}', static(path), links)


@cache
def _imports_of(entry: str) -> list[str]:
    found = [entry]
    for path in found:
        for name in _IMPORT.findall(Path(str(finders.find(path))).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(path, "..", name))
            if imported not in found:
                found.append(imported)
    return found[1:]
