"""The site's languages are English and whatever has a catalogue."""

import gettext
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from ..translations import compiling

ENGLISH = "en-gb"


def available(folder: Path = compiling.FOLDER) -> list[tuple[str, str]]:
    """Each with its own name for itself. A wheel has its catalogues compiled already."""
    try:
        compiling.compile_changed(folder)
    except ValueError as error:
        raise ImproperlyConfigured(str(error)) from error
    compiled = sorted(folder.glob("*/LC_MESSAGES/django.mo"))
    return [(ENGLISH, "English"), *map(_named, compiled)]


def _named(path: Path) -> tuple[str, str]:
    code = to_language(path.parents[1].name)
    with path.open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    # Translators: not "English", but your own language as it names itself, such as Deutsch.
    name = catalogue.pgettext("this language's own name", "English")
    return code, code if name == "English" else name
