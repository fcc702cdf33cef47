"""A pseudo-language: English in Hebrew letters, 40% longer, and so right to left.

It takes Hebrew's code, so that dates and Django's own messages are not English either.
"""

import math
import re
import string
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog, pofile
from django.test import override_settings

from config.env import languages
from config.translations import extracting

CODE = "he"
LONGER = 1.4
# Letters of ordinary width: yod and vav would make a text shorter than it counts.
_LETTERS = str.maketrans(string.ascii_letters, ("אבדהחטכלמסעפצקרשת" * 4)[:52])
_KEPT = re.compile(r"(%(?:\(\w+\))?[sd]|{\w+}|<[^<>]*>|&\w+;|%%)")


def pseudo(text):
    def longer(word):
        return (word[0] * 2)[: math.floor(len(word[0]) * LONGER + 0.5)].translate(_LETTERS)

    parts = _KEPT.split(text)
    parts[::2] = [re.sub("[A-Za-z]+", longer, part) for part in parts[::2]]
    return "".join(parts)


@cache
def _folder():
    """One catalogue and no code, as any new language is added."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in extracting.messages():
        if message.pluralizable:
            forms = [message.id[0], *[message.id[1]] * (catalogue.num_plurals - 1)]
            catalogue.add(message.id, [*map(pseudo, forms)], context=message.context)
        elif message.id:
            catalogue.add(message.id, pseudo(message.id), context=message.context)
    folder = TemporaryDirectory()
    (path := Path(folder.name, CODE, "LC_MESSAGES")).mkdir(parents=True)
    with (path / "django.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    return folder


@contextmanager
def offered():
    folder = Path(_folder().name)
    offer = dict(languages.available()) | dict(languages.available(folder))
    with override_settings(LOCALE_PATHS=[folder], LANGUAGES=[*offer.items()]):
        yield CODE


def english_in(text):
    """Latin words, apart from the letters of cards, piles and keys."""
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"\bUTC\b", "", text))
