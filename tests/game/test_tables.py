"""Modes, kinds of deal and levels vary by the columns of their tables, and nowhere else."""

import re
import shutil
import subprocess
import sys

import pytest

from game.engine import Level
from tests.support.environment import ROOT, without_settings
from tests.support.released_interface import PACKAGES

IS = r"\ *(?:[=!]==?|\ (?:not\ )?in\ [(\[{]|\ is\ (?!None|not\ None))"
IS_ONE = r"(?:[=!]==?|\bis(?:\ not)?|\bin\ [(\[{]|\bcase)\ *"
LEVEL_NAMES = "|".join(Level)
COMPARISON = re.compile(
    rf"""\bmode(\.name)?{IS}
    | {IS_ONE}(modes|deal_kinds|Level)\.[A-Z]+\b(?<!MODES)(?<!KINDS)
    | \bdeal\.(kind|rules(\.name)?){IS}
    | \b(mode|rules)\.deal(\.name)?{IS}
    | \bkind{IS}\ *["'](daily|level|race|weekly)
    | {IS_ONE}["']({LEVEL_NAMES})["']
    | (mode|kind)__in=[\[(]
    | \bdeal__kind=
    | (filter|exclude|Q|When)\(.*\b(mode|kind)=(["']|modes\.|deal_kinds\.)""",
    re.VERBOSE,
)
# Each goes in before the line that follows its table.
NEW_ROWS = {
    "game/engine/levels.py": (
        "    rules: Rules\n",
        '    GLIMPSE = "glimpse", Rules("Glimpse", "Three piles and a peek", 3, True, "expert")\n',
    ),
    "game/deal_kinds.py": (
        "KINDS = {",
        'FESTIVAL = DealKind("festival", "Festival #{number}", scoutable=True, listed=False)\n',
    ),
}


def test_nothing_compares_modes_kinds_of_deal_or_levels():
    files = [path for name in PACKAGES for path in (ROOT / name).rglob("*.*")]
    sources = [
        p for p in files if p.suffix in (".py", ".html", ".js") and "migrations" not in p.parts
    ]
    assert len(sources) > 200
    assert {
        path: found[0] for path in sources if (found := COMPARISON.search(path.read_text()))
    } == {}


@pytest.mark.parametrize(
    "line",
    [
        '{% if game.mode != "race" %}',
        'state.mode === "race"',
        "games.exclude(deal=deal, mode=modes.FORK.name)",
        "if game.rules is modes.DAILY:",
        '{% if deal.kind == "tournament" %}',
        '{% if game.rules.deal.name == "level" %}',
        "if deal.rules in (deal_kinds.RACE, deal_kinds.WEEKLY):",
        'if kind != "daily":',
        "Deal.objects.exclude(kind=deal_kinds.RACE.name)",
        'games.filter(deal__kind__in=["daily", "weekly"])',
        "if view.level is not Level.PEEK:",
        'view.level === "peek"',
    ],
)
def test_a_comparison_would_be_found(line):
    assert COMPARISON.search(line)


@pytest.mark.slow
def test_a_new_level_and_a_new_kind_of_deal_are_one_row_each(tmp_path):
    for name in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, (following, row) in NEW_ROWS.items():
        table = tmp_path / name
        table.write_text(table.read_text().replace(following, row + following))
    command = [sys.executable, "-m", "pytest", "-q", "tests/game/with_new_rows.py"]
    played = subprocess.run(
        command, cwd=tmp_path, env=without_settings(), capture_output=True, text=True, timeout=600
    )
    assert "3 passed" in played.stdout, played.stdout + played.stderr
