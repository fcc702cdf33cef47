"""A catalogue reaches every word. The one here is made without gettext's programs."""

import ast
import re
import struct
from pathlib import Path

import pytest
from django.utils import translation

from game import advisor, wording
from game.advisor import coach
from game.wording import say
from tests.game.advisor.positions import opening

MODULES = [ast.parse(path.read_text()) for path in Path(wording.__file__).parent.glob("*.py")]


def marked():
    """The arguments that `makemessages` takes: a message, or its singular and its plural."""
    for call in (node for module in MODULES for node in ast.walk(module)):
        name = getattr(call.func, "id", "") if isinstance(call, ast.Call) else ""
        if name in ("_", "gettext", "gettext_lazy", "ngettext"):
            yield call.args[: 1 + (name == "ngettext")]


def test_makemessages_finds_every_sentence():
    messages = [node for forms in marked() for node in forms]
    assert all(isinstance(node, ast.Constant) for node in messages)
    nodes = [node for module in MODULES for node in ast.walk(module)]
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    strings = {node for node in nodes if isinstance(node, ast.Constant)} - {*messages, *docstrings}
    assert [node.value for node in strings if re.search("[a-z] [a-z]", str(node.value))] == []


def shouted(message):
    return re.sub(r"{\w+}|([^{]+)", lambda part: part[0].upper() if part[1] else part[0], message)


def as_mo_file(catalogue):
    texts = [text.encode() for column in (catalogue, catalogue.values()) for text in column]
    index, at = b"", 20 + 8 * len(texts)
    for text in texts:
        index, at = index + struct.pack("<2I", len(text), at), at + len(text) + 1
    header = struct.pack("<5I", 0x950412DE, 0, len(catalogue), 20, 20 + 8 * len(catalogue))
    return header + index + b"\0".join(texts) + b"\0"


@pytest.fixture
def in_capitals(settings, tmp_path):
    """A language that is English in capitals."""
    messages = ("\0".join(node.value for node in forms) for forms in marked())
    catalogue = {"": "Content-Type: text/plain; charset=UTF-8\n"}
    (folder := tmp_path / "xx" / "LC_MESSAGES").mkdir(parents=True)
    (folder / "django.mo").write_bytes(as_mo_file(catalogue | {m: shouted(m) for m in messages}))
    settings.LOCALE_PATHS = [tmp_path]
    return translation.override("xx")


def test_a_catalogue_translates_a_hint_an_objection_and_a_lock(in_capitals):
    position = opening("QKKKK", "sa sa sa sa")
    objection = coach.objection_to(position.view(), "sa", None)
    lock = advisor.find_lock(position.play("sa").view())
    facts = (
        *advisor.advise(position.view()).reason,
        objection.reason,
        objection.instead,
        lock.reason,
    )
    english = say(*facts)
    with in_capitals:
        assert say(*facts) == english.upper() != english
