"""Hints, objections, locks and reviews in another language."""

import re
from functools import cache

import pytest
from django.utils import translation

from config.translations import extracting
from game import advisor
from game.advisor import coach
from game.advisor.explaining.flaws import Flaw
from game.engine import Position
from game.engine.chips import next_move
from game.study.commentary import Commentary
from game.study.findings import with_words
from game.wording import say
from game.wording.names import gaps_in
from game.wording.sentences import fitting
from solver_tasks.review import review
from tests.game.wording.causes import causes_with
from tests.support import pseudo
from tests.support.studied_games import planted_blunder

LABELS = {
    "card in a sentence": {"ace", "jack", "queen", "king"},
    "card label": {
        "turned {rank}",
        "buried {rank}",
        "{ranks} on pile {pile}",
        "top {rank} on pile {pile}",
        "buried {rank} on pile {pile}",
    },
    "name of a move": {
        "put the {rank} on pile {pile}",
        "play the {rank} to {foundation}",
        "play the {rank} from pile {pile} to {foundation}",
        "undo the last play",
    },
    # Headings, and who a player is.
    None: {
        *("Lost at move {move}", "Lost by move {move}", "Perhaps not lost"),
        *("A win was still there", "You", "Guest"),
    },
}


@cache
def messages():
    """As (context, text, note). Formats and titles are not sentences."""
    ours = re.compile(r"game/wording/(?!formats|titles)")
    return [
        (message.context, text, " ".join(message.auto_comments))
        for message in extracting.messages()
        if any(ours.match(path) for path, _ in message.locations)
        for text in (message.id if message.pluralizable else [message.id])
    ]


def test_every_message_is_a_whole_sentence_or_one_of_a_few_labels():
    whole = re.compile(r"([A-Z]|{(\w*foundation|name|points|text)} ).*\.")
    others = {(context, text) for context, text, _ in messages() if not whole.fullmatch(text)}
    assert others == {(context, text) for context in LABELS for text in LABELS[context]}


def test_a_gap_is_of_a_known_kind_or_has_a_note():
    for _, text, note in messages():
        assert all(gap or f"{{{name}}}" in note for name, gap in gaps_in(text).items()), text


def test_no_cause_holds_english(pseudo_language):
    causes = [cause for flaw in Flaw for cause in causes_with(flaw)]
    with translation.override(pseudo_language):
        said = " ".join(say(cause.harm, cause.remedy) for cause in causes)
    assert pseudo.english_in(said) == []


def test_hints_objections_and_locks_hold_no_english(pseudo_language):
    cards, _, moves, number = planted_blunder()
    position, marks, facts = Position.start(cards), ((),) * 4, []
    for _ in range(24):
        view = position.view()
        facts += [*advisor.advise(view).reason, *advisor.advise(view, marks).reason]
        objections = (coach.objection_to(view, move, marks) for move in view.card_moves)
        for objection in filter(None, objections):
            facts += [objection.reason, objection.instead]
        move, marks = next_move(view, marks)
        position = position.play(move)
    facts.append(advisor.find_lock(Position.start(cards).play_all(moves[:number]).view()).reason)
    assert {fact["kind"] for fact in facts if fact} > {"starred", "harm", "lock"}
    with translation.override(pseudo_language):
        assert pseudo.english_in(say(*facts)) == []


def test_a_review_holds_no_english(pseudo_language):
    cards, solution, moves, number = planted_blunder()
    findings = review(Position.start(cards), [*moves[:number], "resign"], solution)
    with translation.override(pseudo_language):
        worded = with_words(findings)
        told = Commentary(worded).to_json()
    blunder = worded["moves"][number - 1]
    said = [told["title"], told["story"], blunder["better"], blunder["reason"], blunder["harm"]]
    assert all(said)
    for move in told["moves"]:
        said += [move["role"], move["cost"], move["seen"], *move["notes"]]
    assert pseudo.english_in(" ".join(said)) == []


@pytest.mark.parametrize(
    ("wordings", "chosen"),
    [
        (["山" * 66, "山" * 65, "山"], 1),
        (["le " * 25, "le"], 0),
        (["Stapel " * 19, "Stapel " * 18, "Stapel"], 1),
        (["山" * 70, "山" * 80], 0),
    ],
)
def test_other_languages_are_fitted_by_their_width(wordings, chosen, pseudo_language):
    with translation.override(pseudo_language):
        assert fitting(*wordings) == wordings[chosen]
