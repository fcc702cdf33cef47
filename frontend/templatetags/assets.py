"""The stylesheets and ES modules that a page loads."""

import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from .. import script_messages

register = template.Library()

_IMPORT = re.compile(r'^(?:import|export)\s[^;"]*"(\.[^"]+)";', re.MULTILINE)
# Not in a comment, where it names a type.
_LATE_IMPORT = re.compile(r'^[^@\n]*\bimport\("(\.[^"]+)"\)', re.MULTILINE)


@register.simple_tag
def stylesheets(*names: str) -> str:
    return _stylesheets(settings.STATIC_URL, names)


@register.simple_tag
def module(path: str) -> str:
    """With all that it imports, which a browser would find a layer at a time."""
    render = _module.__wrapped__ if settings.DEBUG else _module
    return render(settings.STATIC_URL, path, get_language())


@cache
def _stylesheets(prefix: str, names: tuple[str, ...]) -> str:
    link = '<link rel="stylesheet" href="{}css/{}.css">'
    return format_html_join("", link, ((prefix, name) for name in names))


@cache
def _module(prefix: str, path: str, language: str) -> str:
    link = '<link rel="modulepreload" href="{}{}">'
    links = format_html_join("", link, ((prefix, each) for each in [*_sources(path, _IMPORT)][1:]))
    script = format_html('<script type="module" src="{}{}"></script>', prefix, path)
    return script + links + _messages(path)


def _messages(path: str) -> SafeString:
    """In the page itself, so that they are always in its language and cost no request."""
    source = "\n".join(_sources(path, _IMPORT, _LATE_IMPORT).values())
    if not (found := script_messages.translations(script_messages.written_in(source))):
        return SafeString()
    data = json.dumps(found, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return SafeString(f'<script type="application/json" data-messages>{data}</script>')


def _sources(entry: str, *imports: re.Pattern[str]) -> dict[str, str]:
    """The text of a module and of all that it imports, by their paths."""
    paths, sources = [entry], {}
    for path in paths:
        sources[path] = Path(str(finders.find(path))).read_text(encoding="utf-8")
        for name in (name for kind in imports for name in kind.findall(sources[path])):
            imported = posixpath.normpath(posixpath.join(path, "..", name))
            if imported not in paths:
                paths.append(imported)
    return sources
