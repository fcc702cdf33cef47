"""From a translator's `.po` to the `.mo` that Django reads.

The wheel's build runs this file alone, so it imports nothing of Django or of the project.
"""

import io
import re
from collections import Counter
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel.messages import Catalog, Message, mofile, pofile

FOLDER = Path(__file__).resolve().parents[2] / "frontend" / "locale"
CATALOGUES = "*/LC_MESSAGES/django.po"
NOT_TRANSLATED = "is not translated"

_GAP = re.compile(r"%(?:\(\w+\))?[sd]|{\w+}")
_TAG = re.compile(r"<[^<>]*>")


def read(path: Path) -> Catalog:
    try:
        text = io.StringIO(path.read_text(encoding="utf-8-sig"))
        return pofile.read_po(text, locale=path.parents[1].name, abort_invalid=True)
    except (pofile.PoFileError, UnicodeError) as error:
        raise ValueError(f"{path} is not a gettext catalogue in UTF-8: {error}") from error


def compile_changed(folder: Path = FOLDER) -> None:
    for path in folder.glob(CATALOGUES):
        compiled = path.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < path.stat().st_mtime:
            # Renamed into place, since other processes may be starting too.
            with NamedTemporaryFile(dir=path.parent, suffix=".mo", delete=False) as draft:
                draft.write(_compiled(read(path)))
            Path(draft.name).chmod(0o644)
            Path(draft.name).replace(compiled)


def _compiled(catalogue: Catalog) -> bytes:
    """A faulty translation could break its page, so the English stands in for it."""
    for message in list(catalogue):
        if message.id and fault_in(message, catalogue):
            catalogue.delete(message.id, message.context)
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    return compiled.getvalue()


def fault_in(message: Message, catalogue: Catalog) -> str:
    """Why a translation cannot be used, or nothing."""
    sources, forms = _each(message.id), _each(message.string or "")
    if not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
        return NOT_TRANSLATED
    if message.fuzzy:
        return "is marked fuzzy: check it against the English, and remove the mark"
    gaps = [set(_GAP.findall(source)) for source in sources]
    for form in forms:
        # "One card" may leave out a gap that "{count} cards" has.
        if not gaps[0] & gaps[-1] <= set(_GAP.findall(form)) <= gaps[0] | gaps[-1]:
            return f"must have the gaps of the English: {' '.join(sorted(gaps[-1])) or 'none'}"
        if Counter(_TAG.findall(form)) not in [Counter(_TAG.findall(each)) for each in sources]:
            return "must have the tags of the English"
        if stray := _signs(form) - _signs(sources[-1]):
            return f"has {' '.join(sorted(stray))}, which would be read as code"
    if not gaps[-1] <= set(_GAP.findall("".join(forms))):
        return f"must have the gaps of the English: {' '.join(sorted(gaps[-1]))}"
    return ""


def _each(texts: str | tuple[str, ...] | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _signs(text: str) -> set[str]:
    """A template puts a translation into its page as it is, even inside an attribute."""
    return set(re.findall(r'[%{}<>"]', _GAP.sub("", _TAG.sub("", text)).replace("%%", "")))
