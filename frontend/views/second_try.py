from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from game import access, play
from game.engine import RESIGN
from game.realtime import protocol
from game.realtime.switchboard import announce
from game.service import limits
from game.service.viewer import Viewer
from game.study import locking


@require_POST
def go_back(request: HttpRequest, game_id: str) -> HttpResponse:
    """Fork a locked game from before its lock. The game itself ends, with its score."""
    viewer, game = Viewer.of(request), access.find_game(game_id)
    access.require_way_back(viewer, game)
    limits.NEW_GAMES.count_request(request)
    if not (locked := locking.first_lock(game)):
        messages.info(request, "The piles are not locked.")
        return redirect(game)
    access.admit_to_stock(viewer, game.deal)
    moves = locking.moves_before(locked, game)
    if game.is_playing:
        ended = play.move(game, game.v, RESIGN).game
        announce(protocol.game_group(game.pk), protocol.state(ended))
    start = play.start_coached if game.rules.coach else play.start_fork
    return redirect(start(viewer, game.deal, moves, game.marks_by_card()))
