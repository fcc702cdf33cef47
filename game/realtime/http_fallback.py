"""Carries a game's conversation over plain HTTP, for networks that block WebSockets."""

from django.http import HttpRequest
from django.utils.translation import ngettext

from .. import access, reveal
from ..service import limits
from ..service.refusals import Refusal
from ..service.viewer import Viewer
from ..wording import formats
from . import protocol
from .broadcasts import announce
from .conversation import Answer, Conversation, Question
from .protocol import Message


def answer_post(request: HttpRequest, game_id: str) -> Message:
    limits.POSTED_MESSAGES.count_request(request)
    viewer, game = Viewer.remembered(request), access.find_game(game_id)
    access.admit_to_table(viewer, game, unrank=reveal.agrees(request))
    if len(request.body) > limits.MAX_MESSAGE_BYTES:
        limit = ngettext(
            "The limit is {count} byte for a message.",
            "The limit is {count} bytes for a message.",
            limits.MAX_MESSAGE_BYTES,
        )
        raise Refusal(
            "too_large", limit.format(count=formats.number(limits.MAX_MESSAGE_BYTES)), 413
        )
    outcome = Conversation(viewer, game).handle(protocol.read_message(request.body))
    answer = outcome if isinstance(outcome, Answer) else _ask_advisor(outcome, viewer)
    if answer.news:
        announce(protocol.game_group(game.pk), answer.news)
    return answer.message


def _ask_advisor(question: Question, viewer: Viewer) -> Answer:
    question.rate.count(viewer.tag)
    return question.answer(question.lane.ask(question.think))
