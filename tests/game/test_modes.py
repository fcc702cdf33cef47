import re

import pytest

from game import modes, play
from game.models import Game
from game.realtime import hints
from game.service.refusals import Forbidden
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.environment import ROOT
from tests.support.factories import make_deal, play_moves
from tests.support.released_interface import PACKAGES
from tests.support.results import assert_boards_equal_the_recount, listed

COMPARISON = re.compile(
    r"""\bmode(\.name)?\ *(==|!=|\ in\ \(|\ in\ \[|\ is\ )
    | \bMode\.[A-Z]
    | mode__in=[\[(]
    | (filter|exclude|Q)\(.*\bmode=(["']|modes\.)""",
    re.VERBOSE,
)


def test_nothing_but_the_table_compares_modes():
    files = [path for name in PACKAGES for path in (ROOT / name).rglob("*.*")]
    sources = [
        p for p in files if p.suffix in (".py", ".html", ".js") and "migrations" not in p.parts
    ]
    assert len(sources) > 200
    assert [path for path in sources if COMPARISON.search(path.read_text())] == []


@pytest.mark.parametrize(
    "line",
    [
        '{% if game.mode != "race" %}',
        'state.mode === "race"',
        "games.exclude(deal=deal, mode=modes.FORK.name)",
        "Game.Mode.DAILY",
    ],
)
def test_a_comparison_would_be_found(line):
    assert COMPARISON.search(line)


@pytest.mark.parametrize("ranked", [False, True])
def test_a_new_kind_of_game_is_one_row(monkeypatch, client, ann, ranked):
    row = modes.Mode("blitz", "level", ranked=ranked, hints=False, title="a new kind")
    monkeypatch.setitem(modes.MODES, row.name, row)
    deal = make_deal()
    game = play.start(Viewer(ann.pk), deal, row)
    Game._meta.get_field("mode").clean(game.mode, game)
    with pytest.raises(Forbidden):
        hints.require_available(game)
    assert 'id="hint"' not in signed_in(ann).get(game.get_absolute_url()).text

    play_moves(game, deal.solution)
    assert "You won!" in signed_in(ann).get(f"/games/{game.pk}/result/").text
    assert "a new kind" in client.get(f"/players/{ann.pk}/").text
    assert listed(client, "levels/classic/1") == [(1, "ann")] * ranked
    assert listed(client, "all") == []
    assert_boards_equal_the_recount()
