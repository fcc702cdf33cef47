from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.text import capfirst
from django.utils.translation import to_locale

from config.translations import compiling, extracting

FAULTS_SHOWN = 20


class Command(BaseCommand):
    help = "Brings the catalogues up to date with the source, and lists what needs a translator."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--add", metavar="CODE", help="begin a language, such as it or pt-br")
        what.add_argument("--check", action="store_true", help="change nothing; fail on any fault")

    def handle(self, *args: Any, add: str | None, check: bool, **options: Any) -> None:
        paths = sorted(compiling.FOLDER.glob(compiling.CATALOGUES))
        if not (settings.SOURCE_ROOT / "pyproject.toml").exists():
            raise CommandError("The catalogues are in the source. Run this in a checkout.")
        source = extracting.messages()
        if add is not None:
            self.stdout.write(f"Translate {_begin(add, source)}")
            return
        is_faulty = False
        for path in paths:
            try:
                catalogue = compiling.read(path)
            except ValueError as error:
                raise CommandError(error) from error
            if not check:
                catalogue.update(source, update_creation_date=False)
                _write(path, catalogue)
            faults = _faults(catalogue, source)
            self.stdout.write(f"{catalogue.locale}: {len(faults)} of {len(source)} need work.")
            for fault in faults[:FAULTS_SHOWN]:
                self.stdout.write(f"  {fault}")
            is_faulty |= bool(faults)
        if check and is_faulty:
            raise CommandError("Run `translations` without --check, and mend what it lists.")


def _begin(code: str, source: Catalog) -> Path:
    try:
        locale = Locale.parse(name := to_locale(code.replace("_", "-")))
    except (UnknownLocaleError, ValueError):
        raise CommandError(f"{code!r} is no language's code. Give one like it or pt-br.") from None
    path = compiling.FOLDER / compiling.CATALOGUES.replace("*", name)
    if path.exists() or locale.language == "en":
        raise CommandError(f"The site has {locale.english_name} already.")
    heading = f"# {locale.english_name}. Say here who translated it, and begin with a glossary."
    catalogue = Catalog(locale, header_comment=heading, project="Calculation", fuzzy=False)
    catalogue.update(source)
    if own_name := catalogue.get("English", "this language's own name"):
        own_name.string = capfirst(locale.display_name)
    path.parent.mkdir(parents=True, exist_ok=True)
    _write(path, catalogue)
    return path


def _write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_previous=True)


def _faults(catalogue: Catalog, source: Catalog) -> list[str]:
    wanted, had = ({(each.context, each.id): each for each in one} for one in (source, catalogue))
    faults = [(key, "is missing") for key in wanted if key not in had]
    faults += [(key, "is no longer in the source") for key in had if key not in wanted]
    faults += [(key, compiling.fault_in(had[key], catalogue)) for key in wanted if key in had]
    # Or a new language's few mistakes would be lost among all that is still to do.
    faults.sort(key=lambda each: each[1] == compiling.NOT_TRANSLATED)
    return [f"{texts!r} {fault}" for (_, texts), fault in faults if texts and fault]
