"""What each message about a game means, whether a socket or a POST brought it.

Handling one blocks on the database, and is safe to repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from .. import access, advisor, play
from ..advisor import Advice, Lock, coach
from ..engine import InvalidMarks
from ..engine.marks import proves_free
from ..models import Game
from ..play.sql import Change
from ..service import advisors, limits
from ..service.refusals import Forbidden, Refusal
from ..service.viewer import Viewer
from ..wording import say
from . import protocol
from .protocol import Message


class Answer(NamedTuple):
    message: Message
    # The new state, for the game's other sockets, if the message changed it.
    news: Message | None = None


class Question(NamedTuple):
    """The answer needs the advisor. Whoever carries the message waits for that in their own way."""

    lane: advisors.Lane
    rate: limits.Rate
    think: Callable[[], Any]
    answer: Callable[[Any], Answer]


@dataclass
class Conversation:
    """The caller has admitted the viewer to the table."""

    viewer: Viewer
    game: Game
    # The `marks_v` that this client was last sent, where that is known.
    marks_seen: int | None = None

    def handlers(self) -> dict[str, Callable[[Message], Answer | Question]]:
        return {
            "sync": lambda message: self.sync(),
            "move": self._move,
            "hint": self._hint,
            "mark": self._mark,
            "marks": self._marks,
            "check": self._check,
        }

    def handle(self, message: Message) -> Answer | Question:
        handlers = self.handlers()
        try:
            return handlers[protocol.read_type(message, handlers)](message)
        except InvalidMarks as error:
            raise Refusal("bad_mark", say(*error.args)) from error

    def sync(self) -> Answer:
        self.game = play.reload(self.game)
        return Answer(protocol.state(self.game))

    def plain_move(self, message: Message) -> Change | None:
        """Without blocking: what a move changes, if storing that is all there is to do."""
        if message.get("ask_coach") is True or not access.owns(self.viewer, self.game):
            return None
        v, move = protocol.read_v(message), protocol.read_move(message)
        try:
            return play.plain_move(self.game, v, move, protocol.read_parking_mark(message, move))
        except InvalidMarks:
            return None

    def plain_hint(self, message: Message) -> Question | None:
        """Without blocking: the question for a new hint, if this copy is what the client sees."""
        game = self.game.current()
        is_seen = (protocol.read_v(message), self.marks_seen) == (game.v, game.marks_v)
        if not (is_seen and access.owns(self.viewer, game) and game.rules.hints):
            return None
        is_new = game.position.card_moves() and not play.kept_advice(game)
        return self._hint_question(game) if is_new else None

    def committed(self, change: Change) -> Answer:
        return self._outcome(play.Turn(change.applied(), applied=True), change.game.v)

    def _move(self, message: Message) -> Answer | Question:
        v, move = protocol.read_v(message), protocol.read_move(message)
        mark = protocol.read_parking_mark(message, move)
        access.require_owner(self.viewer, self.game)

        def make(objection: coach.Objection | None = None) -> Answer:
            if objection:
                return Answer(protocol.objection(v, move, objection))
            return self._outcome(play.move(self.game, v, move, mark), v, move)

        if message.get("ask_coach") is not True:
            return make()
        if not self.game.rules.coach:
            raise Forbidden("no_coach", _("Only a coached game has a coach."))
        game = self._game_at(message)
        if not game or move not in game.position.card_moves():
            return make()
        think = partial(coach.objection_to, game.position.view(), move, game.marks)
        return Question(advisors.COACH, limits.CHECKS, think, make)

    def _mark(self, message: Message) -> Answer:
        v, mark = protocol.read_v(message), protocol.read_new_mark(message)
        access.require_owner(self.viewer, self.game)
        seen = protocol.read_marks_v(message, None)
        return self._outcome(play.mark_card(self.game, v, message.get("card"), mark, seen), v)

    def _marks(self, message: Message) -> Answer:
        v, seen = protocol.read_v(message), protocol.read_marks_v(message, self.marks_seen)
        access.require_owner(self.viewer, self.game)
        return self._outcome(play.mark_all(self.game, v, message.get("marks"), seen), v)

    def _outcome(self, turn: play.Turn, v: int, move: str | None = None) -> Answer:
        self.game = turn.game
        state = protocol.state(turn.game)
        if turn.refusal:
            state["refused"] = {"v": v, "move": move, "reason": turn.refusal}
        return Answer(state, state if turn.applied else None)

    def _game_at(self, message: Message) -> Game | None:
        """The owner's game as stored, unless it has moved on from the message's `v`."""
        v = protocol.read_v(message)
        access.require_owner(self.viewer, self.game)
        self.game = play.reload(self.game)
        return self.game if self.game.v == v else None

    def _hint(self, message: Message) -> Answer | Question:
        if not (game := self._game_at(message)):
            return Answer(protocol.state(self.game))
        require_hint_available(game)
        kept = play.kept_advice(game)
        if kept and not game.rules.coach:
            return Answer(protocol.hint(game, kept))
        return self._hint_question(game)

    def _hint_question(self, game: Game) -> Question:
        asked = game.position.view(), game.marks, play.had_hint_lately(game)
        charge = partial(self._charged, game)
        if game.rules.coach:
            think = partial(coach.hint_with_options, *asked)
            return Question(advisors.HINTS, limits.HINTS, think, lambda got: charge(*got))
        return Question(advisors.HINTS, limits.HINTS, partial(advisor.advise, *asked), charge)

    def _charged(self, game: Game, advice: Advice, options: coach.Options = ()) -> Answer:
        turn = play.charge_hint(game, game.v, advice)
        # Or the next move would find its copy out of date, and go the long way.
        if self.game.v <= turn.game.v:
            self.game = turn.game
        state = protocol.state(turn.game)
        if not turn.applied:
            return Answer(state)
        # Another tab may have been first, with other marks.
        hint = protocol.hint(turn.game, play.kept_advice(turn.game) or advice)
        return Answer(protocol.coached_hint(hint, options) if options else hint, state)

    def _check(self, message: Message) -> Answer | Question:
        if not (game := self._game_at(message)):
            return Answer(protocol.state(self.game))
        if proves_free(game.position.layout, game.marks):
            return _checked(game, None)
        think = partial(advisor.find_lock, game.position.view())
        return Question(advisors.CHECKS, limits.CHECKS, think, partial(_checked, game))


def require_hint_available(game: Game) -> None:
    if not game.rules.hints:
        raise Forbidden("no_hints", game.rules.no_hints)
    if game.position.card_moves():
        return
    if game.is_playing:
        # Translators: a hint costs points, not money.
        raise Refusal("no_hint", _("No card can move, so there is no hint. You were not charged."))
    # Translators: a hint costs points, not money.
    raise Refusal("no_hint", _("The game is over, so there is no hint. You were not charged."))


def _checked(game: Game, lock: Lock | None) -> Answer:
    return Answer(protocol.check(game, lock, access.may_go_back(game)))
