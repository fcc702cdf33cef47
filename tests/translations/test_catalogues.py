"""The catalogues are complete, and a faulty one is caught."""

import gettext
import os
import re
from io import StringIO

import pytest
from babel.messages import Catalog, Message
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from config.env import languages
from config.translations import compiling, extracting

SHIPPED = {"de": "Deutsch", "es": "Español", "fr": "Français", "ja": "日本語", "ru": "Русский"}
CARDS = ("{count} card on {pile}", "{count} cards on {pile}")


def run(*arguments):
    call_command("translations", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_no_translation_is_missing_stale_or_has_other_gaps(capsys):
    call_command("translations", "--check")
    assert len(re.findall(r": 0 of \d{4} need work", capsys.readouterr().out)) >= len(SHIPPED)


@pytest.mark.parametrize("code", SHIPPED)
def test_each_is_offered_by_its_own_name_and_begins_with_its_origin_and_glossary(code, settings):
    assert dict(settings.LANGUAGES)[code] == SHIPPED[code]
    opening = (compiling.FOLDER / code / "LC_MESSAGES/django.po").read_text().partition("msgid")[0]
    assert "model-translated" in opening.lower()
    assert "Glossary" in opening


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Pile {pile}", "Stapel {pile}", ""),
        ("Pile {pile}", "", "not translated"),
        ("Pile {pile}", "Stapel", "gaps"),
        ("Pile {pile}", "Stapel {stapel}", "gaps"),
        ("Pile %(pile)s", "Stapel %(pile)", "gaps"),
        ("Pile %(pile)s", "Stapel %(pile)s 5%", "%"),
        ("Pile {pile}", "Stapel {pile} {", "{"),
        ("<b>Pile</b>", "Stapel", "tags"),
        ("Pile", "<img src=x>", "tags"),
        ("Pile", 'Der "Stapel"', '"'),
        (CARDS, ("{count} Karte auf {pile}", "{count} Karten auf {pile}"), ""),
        (CARDS, ("{count} Karte auf {pile}", ""), "not translated"),
        (CARDS, ("{count} Karte auf {pile}",), "not translated"),
        (CARDS, ("{count} Karte auf {pile}", "{count} Karten"), "gaps"),
        (("A card", "{count} cards"), ("Eine Karte", "Karten"), "gaps"),
    ],
)
def test_what_makes_a_translation_faulty(english, translated, fault):
    found = compiling.fault_in(Message(english, translated), Catalog("de"))
    assert (fault in found, bool(found)) == (True, bool(fault))


class TestAddingALanguage:
    @pytest.fixture(autouse=True)
    def path(self, tmp_path, monkeypatch):
        """Of a new Italian catalogue, for a source with two messages."""
        self.source = Catalog()
        self.source.add("English", context="this language's own name")
        self.source.add("Pile {pile}")
        monkeypatch.setattr(compiling, "FOLDER", tmp_path)
        monkeypatch.setattr(extracting, "messages", lambda: self.source)
        run("--add", "it")
        path = tmp_path / "it/LC_MESSAGES/django.po"
        text = path.read_text()
        path.write_text(text.replace('{pile}"\nmsgstr ""', '{pile}"\nmsgstr "Però {pile}"'))
        return path

    def compiled(self, path):
        assert ("it", "Italiano") in languages.available(path.parents[2])
        with path.with_suffix(".mo").open("rb") as file:
            return gettext.GNUTranslations(file).gettext("Pile {pile}")

    def test_one_catalogue_is_enough_and_a_correction_shows_at_the_next_start(self, path):
        assert "0 of 2 need work" in run("--check")
        assert self.compiled(path) == "Però {pile}"
        os.utime(path.with_suffix(".mo"), (0, 0))
        path.write_text(path.read_text().replace("Però", "Mazzetto"))
        assert self.compiled(path) == "Mazzetto {pile}"

    def test_a_wrong_gap_fails_the_check_and_breaks_no_page(self, path):
        path.write_text(path.read_text().replace("Però {pile}", "Però {pila}"))
        with pytest.raises(CommandError):
            run("--check")
        assert self.compiled(path) == "Pile {pile}"

    def test_a_mistake_is_listed_before_all_that_is_still_to_do(self, path):
        path.write_text(path.read_text().replace("Però {pile}", "Però {pila}"))
        self.source = Catalog()
        for text in (*(f"Card {number}" for number in range(30)), "Pile {pile}"):
            self.source.add(text)
        assert "must have the gaps" in run().splitlines()[1]

    def test_changed_english_fails_the_check_until_it_is_translated_again(self, path):
        self.source.delete("Pile {pile}")
        self.source.add("Pile {pile}.")
        for fault in ("is no longer in the source", "is missing"):
            with pytest.raises(CommandError):
                call_command("translations", "--check", stdout=(output := StringIO()))
            assert fault in output.getvalue()
        assert "fuzzy" in run()
        assert "Però" in path.read_text()

    def test_as_windows_saves_it(self, path):
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
        assert self.compiled(path) == "Però {pile}"

    @pytest.mark.parametrize(
        "damage", [lambda text: text.encode("cp1252"), lambda text: f"{text}oops".encode()]
    )
    def test_a_damaged_file_is_named(self, path, damage):
        path.write_bytes(damage(path.read_text()))
        with pytest.raises(ImproperlyConfigured, match=r"django\.po is not a gettext catalogue"):
            self.compiled(path)
        with pytest.raises(CommandError, match=r"django\.po is not a gettext catalogue"):
            run()

    @pytest.mark.parametrize("code", ["it", "en", "", "zz", "../it", "italian"])
    def test_a_code_that_is_taken_or_unknown_is_refused(self, path, code):
        before = path.read_text()
        with pytest.raises(CommandError, match=r"already|no language's code"):
            run("--add", code)
        assert path.read_text() == before


def test_every_note_for_translators_reaches_the_catalogue():
    """One inside a call's brackets would not."""
    kept = " ".join(note for message in extracting.messages() for note in message.auto_comments)
    notes = [
        (path.name, note.removesuffix(" #}"))
        for path in extracting.files()
        for note in re.findall(r"(?:#|//) Translators: ([^\n(]+?)(?= #}|$)", path.read_text(), re.M)
    ]
    assert len(notes) > 100
    assert [(name, note) for name, note in notes if note not in kept] == []
