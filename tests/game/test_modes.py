import pytest

from game import modes, play
from game.models import Game
from game.realtime import conversation
from game.service.refusals import Forbidden
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves
from tests.support.results import assert_boards_equal_the_recount, listed


@pytest.mark.parametrize("ranked", [False, True])
def test_a_new_kind_of_game_is_one_row(monkeypatch, client, ann, ranked):
    row = modes.Mode("blitz", "level", ranked=ranked, hints=False, title="a new kind")
    monkeypatch.setitem(modes.MODES, row.name, row)
    deal = make_deal()
    game = play.start(Viewer(ann.pk), deal, row)
    Game._meta.get_field("mode").clean(game.mode, game)
    with pytest.raises(Forbidden):
        conversation.require_hint_available(game)
    assert 'id="hint"' not in signed_in(ann).get(game.get_absolute_url()).text

    play_moves(game, deal.solution)
    assert "Your first win!" in signed_in(ann).get(f"/games/{game.pk}/result/").text
    assert "a new kind" in client.get(f"/players/{ann.pk}/").text
    assert listed(client, "levels/classic/1") == [(1, "ann")] * ranked
    assert listed(client, "all") == []
    assert_boards_equal_the_recount()
