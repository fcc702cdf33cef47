import pytest

from game.engine import UNDO, Level, Position, Status
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.solver import Outcome, Solution, search, solve
from tests.game.advisor.positions import endgames, most_home, opening, seeded_deals, walk


def wins(position, solution):
    return solution.result is Outcome.WON and position.play_all(solution.moves).status is Status.WON


def can_be_won(position):
    return most_home(position.layout, position.deal[position.placed :]) == 52


def test_it_wins_random_deals():
    starts = [Position.start(deal) for deal in seeded_deals(200)]
    assert all(wins(start, solve(start)) for start in starts)


@pytest.mark.parametrize("sweeping", [False, True])
def test_it_agrees_with_exhaustive_search_on_endgames(sweeping, monkeypatch):
    if sweeping:
        monkeypatch.setattr(search, "_SWEEP_FROM", 4)
    results = set()
    for position in [
        *endgames(25, stock_left=5),
        *endgames(40, stock_left=3),
        *endgames(15, stock_left=0),
    ]:
        solution = solve(position)
        results.add(solution.result)
        assert wins(position, solution) if can_be_won(position) else not solution.moves
    assert results == {Outcome.WON, Outcome.UNWINNABLE}


def test_it_solves_from_every_position_of_a_won_game():
    deal = seeded_deals(1, 8)[0]
    line = iter(solve(Position.start(deal)).moves)
    for position in walk(Position.start(deal, Level.PEEK), lambda _: next(line)):
        assert wins(position, solve(position))


def test_a_game_once_proved_lost_is_never_won_later():
    for deal in seeded_deals(4, 9):
        game = walk(Position.start(deal), by_rank_range)
        results = [solve(position, 0.2).result for position in game if not position.can_undo]
        assert Outcome.WON not in results[results.index(Outcome.UNWINNABLE) :]


def test_locked_piles_are_unwinnable():
    assert solve(opening("QKKKK", "sa sa sa sa sa")) == Solution(Outcome.UNWINNABLE)


def test_a_pile_play_that_spoils_the_game_is_undone():
    following = [
        position.play(move)
        for position in endgames(40, stock_left=3)
        if can_be_won(position)
        for move in position.layout.card_moves(None)
    ]
    spoiled = [position for position in following if not can_be_won(position)]
    assert spoiled
    for position in spoiled:
        solution = solve(position)
        assert solution.moves[0] == UNDO
        assert wins(position, solution)


def test_ended_games_need_no_moves():
    start = Position.start(seeded_deals(1)[0])
    assert solve(start.play_all(solve(start).moves)) == Solution(Outcome.WON)
    *_, last = walk(start, by_rank_range)
    assert solve(last.play(by_rank_range(last.view()))) == Solution(Outcome.UNWINNABLE)


def test_a_spent_budget_is_unknown():
    assert solve(Position.start(seeded_deals(1)[0]), seconds=-1) == Solution(Outcome.UNKNOWN)


def test_a_beam_that_dropped_plans_proves_nothing(monkeypatch):
    monkeypatch.setattr(search, "WIDTHS", (1,))
    results = {solve(Position.start(deal)).result for deal in seeded_deals(400)}
    assert results == {Outcome.WON, Outcome.UNKNOWN}


def test_a_work_budget_ignores_the_clock_and_more_work_settles_more():
    start = Position.start(seeded_deals(1)[0])
    assert solve(start, work=20) == Solution(Outcome.UNKNOWN)
    assert wins(start, solve(start, seconds=-1, work=5000))


def test_running_out_of_work_never_proves_a_loss():
    for position in endgames(20, stock_left=4):
        results = {solve(position, work=work).result for work in (0, 10, 40, 160, 10**6)}
        settled = Outcome.WON if can_be_won(position) else Outcome.UNWINNABLE
        assert results - {Outcome.UNKNOWN} == {settled}


def test_an_expert_deal_whose_end_defeats_the_likeliest_plans_is_won_quickly():
    start = Position.start("TJ6K954T539J7Q63T9J76K37854A7528882AQ2JKQTKQA469", Level.EXPERT)
    assert wins(start, solve(start, work=100_000))
