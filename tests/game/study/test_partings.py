"""Where two games part: that it is so, and how the pages say it."""

import random
from collections import Counter
from datetime import timedelta
from itertools import cycle

import pytest
from django.test import Client
from django.utils import timezone

from game import play
from game.engine import PILES, SEQUENCES, STOCK_CARDS, Level, Position, shuffled_deal
from game.models import Game
from game.service.viewer import Viewer
from game.study.comparisons import parting_told
from game.study.partings import Played, find_parting
from game.wording import partings
from solver_tasks.players.by_chips import play_by_chips, slipping
from tests.support.clients import signed_in
from tests.support.factories import (
    finish,
    make_deal,
    make_house_game,
    make_user,
    play_moves,
    start,
)

pytestmark = pytest.mark.usefixtures("requested_tasks")

# The stock begins 2, 3, 4, 4, 4, 5.
FOURS = "234445" + STOCK_CARDS[4:].replace("4", "", 2)


def wander(position, rng):
    """Any legal moves, undos among them, to some end."""
    moves, stop = [], rng.choice((0, 0.02, 0.2))
    while (legal := position.legal()[:-1]) and rng.random() >= stop and len(moves) < 150:
        homes = [move for move in legal if move[1].isdigit()]
        moves.append(rng.choice(homes if homes and rng.random() < 0.8 else legal))
        position = position.play(moves[-1])
    return moves


def renamed(moves, level, rng):
    letters = str.maketrans(level.piles, "".join(rng.sample(level.piles, len(level.piles))))
    return [move if move == "undo" else move.translate(letters) for move in moves]


def ended(first, moves, rng):
    end = first.play_all(moves)
    if end.status != "playing":
        return Played(moves, end.status)
    if rng.random() < 0.3:
        return Played(moves, "expired")
    return Played([*moves, "resign"], end.play("resign").status)


def pairs(deals, seed=0):
    """Games by the chips, and others that leave them at any point. Each names its piles anew."""
    rng = random.Random(seed)
    for _ in range(deals):
        level = rng.choice(list(Level))
        first = Position.start(shuffled_deal(rng), level)
        one, other = (
            list(play_by_chips(first.deal, level, slipping(0.2, rng)).moves) for _ in range(2)
        )
        lines = [(one, other), (one, one)]
        for base in (one, wander(first, rng)) * 12:
            shared = base[: rng.randint(0, len(base))]
            lines.append([shared + wander(first.play_all(shared), rng) for _ in range(2)])
        for line in lines:
            yield first, *(ended(first, renamed(moves, level, rng), rng) for moves in line)


def around(first, game, card):
    """The table when a card was turned, the table that it was placed on, and where it went."""
    tables = [first]
    for move in first.play_all(game.moves).moves:
        tables.append(tables[-1].play(move))
    turn = [table.layout for table in tables if table.placed == card - 1]
    target = next((table.moves[-1][1] for table in tables if table.placed == card), None)
    return turn[0], turn[-1], target


def unnamed(layout):
    return layout.foundations, sorted(layout.piles)


def went_home(first, game):
    return [move[1].isdigit() for move in first.play_all(game.moves).moves if move[0] == "s"]


def check(choice, game, mine, theirs, shown):
    (turned, table, target), (_, other_table, other_target) = mine, theirs
    fact, rank = choice.fact, choice.fact.get("rank")
    under = table.piles[PILES.index(target)] if target and target in PILES else None
    match fact["kind"]:
        case "gave_up" | "time_ran_out":
            assert (target, bool(other_target)) == (None, True)
            assert game.status == ("resigned" if fact["kind"] == "gave_up" else "expired")
        case "sent_home" | "sent_to":
            assert target == str(fact["foundation"] + 1) != other_target
            assert choice.place in (target, "")
        case "parked_on" | "parked_on_twin" | "parked_alone":
            assert under[-1:] == (rank or "")
            assert not choice.place or shown.piles[PILES.index(choice.place)] == under
            if other_target and other_target in PILES:
                is_kings = not under and other_target == PILES[len(table.piles) - 1]
                assert is_kings or other_table.piles[PILES.index(other_target)] != under
        case "parked_for_kings":
            assert (target, under) == (PILES[len(table.piles) - 1], "")
            assert choice.place == target != other_target
        case "played_off":
            at = fact["foundation"]
            assert rank in SEQUENCES[at][other_table.foundations[at] : table.foundations[at]]
        case "held_back":
            assert "".join(table.piles).count(rank) > "".join(other_table.piles).count(rank)
        case "took_one" | "took_another":
            assert "".join(table.piles).count(rank) < "".join(turned.piles).count(rank)
            assert table.foundations == other_table.foundations
            assert sorted(table.piles) != sorted(other_table.piles)
    if choice.card:
        assert shown.piles[choice.card[0]][choice.card[1]] == rank


def kinds_checked(deals, seed=0):
    kinds = Counter()
    for (first, *games), by_chips in zip(pairs(deals, seed), cycle([True, False, False])):
        parting = find_parting(first, *games, by_chips)
        turned_round = find_parting(first, *reversed(games), by_chips)
        assert (parting and parting.card) == (turned_round and turned_round.card)
        homes = [went_home(first, game) for game in games]
        if not parting:
            ends = [unnamed(first.play_all(game.moves).layout) for game in games]
            assert (ends[0], homes[0]) == (ends[1], homes[1])
            kinds["never_part"] += 1
            continue
        one, other = (around(first, game, parting.card) for game in games)
        assert unnamed(one[0]) == unnamed(other[0])
        assert homes[0][: parting.card - 1] == homes[1][: parting.card - 1]
        shown = first.play_all(games[0].moves[: parting.moves_made])
        assert shown.placed == parting.card - 1
        check(parting.choices[0], games[0], one, other, shown.layout)
        check(parting.choices[1], games[1], other, one, shown.layout)
        places = [choice.place for choice in parting.choices]
        assert places[0] != places[1] or not places[0]
        kinds.update(choice.fact["kind"] for choice in parting.choices)
    return kinds


@pytest.mark.slow
def test_what_is_said_of_two_model_played_games_is_true():
    leads = {"part_at_card", "part_before_card", "part_after_stock", "never_begun"}
    assert set(kinds_checked(60)) == set(partings.SENTENCES) - leads


def told(viewer, first, second):
    parting = parting_told(viewer, first, second)
    words = " ".join([parting["lead"], *(choice["words"] for choice in parting["choices"])])
    return words.replace("\N{FIRST STRONG ISOLATE}", "").replace("\N{POP DIRECTIONAL ISOLATE}", "")


SAME = "You both made the same choices, from start to finish."


@pytest.mark.parametrize(
    ("theirs", "yours", "words"),
    [
        ("sa sb sa", "sd sc sd", SAME),
        ("sa a1 undo sb", "sc sa", SAME),
        ("s1 sa sb a1 b2", "s1 sb sa a2 b1", SAME),
        ("sa a1 sb sc", "sa sb sc a1", SAME),
        ("", "", "Both games ended before the first move."),
        (
            "",
            "s1",
            "Your games first differ at card 1, the 2. ann resigned here. You sent it home.",
        ),
        (
            "sa sb sa",
            "sb sa sa",
            "Your games first differ at card 3, the 4. "
            "ann parked it on the 2. You parked it on the 3.",
        ),
        (
            "sa a1 sb sc sc",
            "sa sb a1 sc s2",
            "Your games first differ at card 4, the 4. ann parked it on the 4. You sent it home.",
        ),
        (
            "s1 s1 s1",
            "s1 s1 s2",
            "Your games first differ at card 3, the 4. "
            "ann sent it home to +1. You sent it home to +2.",
        ),
        (
            "sa sb sa sb sa",
            "sa sb sa sb sb",
            "Your games first differ at card 5, the 4. "
            "ann parked it on the 4. You parked it on another 4.",
        ),
        (
            "sa a1 s1",
            "sb sc",
            "Your games first differ just before card 2. "
            "ann sent a parked 2 home to +1. You held the 2 back.",
        ),
        (
            "sa sb sa sb a2",
            "sa sb sa sb b2",
            "Your games first differ just before card 5. "
            "ann sent the 4 home from one pile. "
            "You took the 4 from another pile.",
        ),
    ],
)
def test_a_parting_is_told_without_pile_letters(theirs, yours, words, ann, bob):
    deal = make_deal(cards=FOURS)
    games = [
        play_moves(start(user, deal), [*moves.split(), "resign"])
        for user, moves in ((ann, theirs), (bob, yours))
    ]
    assert told(Viewer(bob.pk), *games) == words


def test_by_the_chips_the_kings_pile_is_not_just_another_empty_pile(ann, bob):
    deal = make_deal(cards=FOURS)
    games = [
        play_moves(play.move(start(player, deal), 0, move, 1).game, ["resign"])
        for player, move in ((ann, "sa"), (bob, "sd"))
    ]
    assert told(Viewer(bob.pk), *games) == (
        "Your games first differ at card 1, the 2. "
        "ann parked it on an empty pile. You parked it on the kings' pile."
    )


def test_games_can_part_after_the_last_card(ann, bob):
    deal = make_deal(cards=STOCK_CARDS)
    moves = [f"s{step}" for step in "1234" for _ in range(12)]
    moves[-1] = "sa"
    won = play_moves(start(ann, deal), [*moves, "a4"])
    assert told(Viewer(), won, play_moves(start(bob, deal), [*moves, "resign"])) == (
        "These games differ only after the last card. "
        "ann sent a parked king home to +4. bob held the king back."
    )


def opened(client, game, query=""):
    return client.get(f"/games/{game.pk}/replay/{query}").context


def test_a_friends_replay_opens_at_the_parting_unless_the_address_says_where(ann, bob):
    deal = make_deal(cards=FOURS)
    theirs = play_moves(start(ann, deal), ["sa", "a1", "undo", "sb", "sa", "resign"])
    client, yours = signed_in(bob), play_moves(start(bob, deal), ["sc", "sd", "sd", "resign"])
    finish(bob, deal, 0)
    page = opened(client, theirs)
    assert (page["move"], page["own"]) == (4, yours)
    assert [(each["who"], each["place"]) for each in page["parting"]["choices"]] == [
        ("ann", "a"),
        ("You", "b"),
    ]
    queries = ("?move=0", "?move=2", "?review")
    assert [opened(client, theirs, query)["move"] for query in queries] == [0, 2, 0]
    compare = f"/games/{yours.pk}/compare/{theirs.pk}/"
    assert [client.get(compare + query).context["card"] for query in ("", "?card=0")] == [3, 0]


def test_nothing_is_compared_without_an_ended_game_of_ones_own(ann, bob, client):
    deal = make_deal()
    game, playing = finish(ann, deal, 5), make_user("playing")
    start(playing, deal)
    for viewer in (signed_in(ann), signed_in(bob), signed_in(playing), client):
        page = opened(viewer, game, "?unrank=1")
        assert (page["move"], page["parting"]) == (0, None)


def test_guests_and_bots_are_named_and_a_game_may_run_out_of_time(db, client):
    house = make_house_game(deal := make_deal())
    client.post("/api/v1/games", {"mode": "practice"}, "application/json")
    games = Game.objects.filter(deal=deal, player=None)
    games.update(deadline=timezone.now() - timedelta(seconds=1))
    guests = games.get().current()
    choices = opened(client, house)["parting"]["choices"]
    assert (choices[0]["who"], choices[1]["words"]) == ("Test Bot", "You ran out of time here.")
    assert opened(Client(), house)["parting"] is None
    assert ". Guest ran out of time here. Test Bot " in told(Viewer(), guests, house)


def test_a_name_in_a_sentence_stays_text(bob):
    game = finish(make_user("</script>{rank}"), make_deal(), 0)
    finish(bob, game.deal)
    page = signed_in(bob).get(f"/games/{game.pk}/replay/")
    assert "</script>{rank}" not in page.text
    assert "</script>{rank}" in page.context["parting"]["choices"][0]["words"]
