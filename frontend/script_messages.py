"""The messages that ES modules ask `common/gettext.js` for, and their translations."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext
from django.utils.translation.trans_real import catalog

_TEXT = r'\s*("(?:[^"\\\n]|\\.)*")'
_CALL = re.compile(rf"// Translators: (.*)|(?<![\w.])(_|ngettext|pgettext)\({_TEXT}(?:,{_TEXT})?")
# No language's plural rule tells 234 from 134.
_COUNTS = range(200)


class Message(NamedTuple):
    texts: str | tuple[str, ...]  # two, if it has a plural
    context: str | None = None
    note: str = ""


def written_in(source: str) -> Iterator[Message]:
    """A comment that begins with "Translators:" belongs to the next message."""
    note = ""
    for comment, function, *literals in _CALL.findall(source):
        if function:
            first, second = (json.loads(literal or '""') for literal in literals)
            texts = {"_": first, "ngettext": (first, second), "pgettext": second}[function]
            yield Message(texts, first if function == "pgettext" else None, note)
        note = comment


def translations(messages: Iterable[Message]) -> dict[str, Any]:
    """In the active language, and without those that stay as they are.

    The policy forbids `eval`, so the plural rule goes as a table: each count's form, under "".
    """
    found: dict[str, Any] = {}
    plural = catalog()._catalog._plurals[0]  # type: ignore[attr-defined]
    forms = [plural(count) for count in _COUNTS]
    examples = [forms.index(form) if form in forms else 0 for form in range(max(forms) + 1)]
    for texts, context, _note in messages:
        if isinstance(texts, tuple):
            worded = [catalog().ngettext(texts[0], texts[1], count) for count in examples]
            if not set(worded) <= set(texts):
                found |= {texts[0]: worded, "": "".join(map(str, forms))}
        elif (text := pgettext(context, texts) if context else gettext(texts)) != texts:
            found[f"{context}|{texts}" if context else texts] = text
    return found
