"""The messages in the source: Python, templates and ES modules, all for one catalogue."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract
from django.conf import settings
from django.utils.translation import templatize

from frontend import script_messages
from game.wording.names import note_on_gaps

PACKAGES = ("accounts", "config", "frontend", "game", "leaderboard", "solver_tasks")
NOTE = "Translators:"

_PLAIN = {"gettext": (1,), "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_PLAIN |= {"npgettext": ((1, "c"), 2, 3)}
_KEYWORDS = _PLAIN | {f"{name}_lazy": places for name, places in _PLAIN.items()}
_KEYWORDS |= dict.fromkeys(("_", "N_", "gettext_noop"), (1,))


def messages() -> Catalog:
    """With files but no line numbers, which would change with every edit."""
    found = Catalog()
    for path in files():
        place = [(path.relative_to(settings.SOURCE_ROOT).as_posix(), None)]
        for texts, context, note in _messages_in(path):
            if path.parent.name == "wording":
                note = f"{note} {note_on_gaps(str(texts))}".strip()
            found.add(texts, locations=place, context=context, auto_comments=[note] if note else [])  # type: ignore[arg-type]
    return found


def files() -> list[Path]:
    paths = (path for name in PACKAGES for path in (settings.SOURCE_ROOT / name).rglob("*"))
    return sorted(path for path in paths if path.suffix in {".py", ".js", ".html", ".txt"})


def _messages_in(path: Path) -> Iterator[script_messages.Message]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        yield from script_messages.written_in(source)
        return
    if path.suffix != ".py":
        # Django's own rendering of a template as calls, which Python reads once it is not indented.
        source = re.sub(r"(?m)^[^\S\n]+", "", templatize(source, origin=str(path)))
    code = io.BytesIO(source.encode())
    calls = extract.extract("python", code, _KEYWORDS, [NOTE], strip_comment_tags=True)
    for _line, texts, notes, context in calls:
        yield script_messages.Message(texts, context, " ".join(notes))
