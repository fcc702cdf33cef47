import pytest
from playwright.sync_api import expect

from game.advisor.explaining.readings import Reading
from game.engine import PILES, SEQUENCES, clashes
from game.puzzles.answers import answers_of
from game.puzzles.models import Puzzle, Try
from game.themes import Theme
from tests.support.pages import (
    DESKTOP,
    PHONE,
    accessibility_faults,
    by_clicks,
    by_touch,
    place,
    usability_faults,
)
from tests.support.puzzles import found_puzzles, make_puzzle, right_move, wrong_move
from tests.support.studied_games import blundered_game, work_off_reviews

pytestmark = pytest.mark.usefixtures("site", "requested_tasks")


def reach(page, stage):
    expect(page.locator("#table")).to_have_attribute("data-stage", stage)


def press(page, label):
    page.get_by_role("button", name=label).click()


def shown(page):
    reach(page, "asking")
    return Puzzle.objects.get(pk=page.locator("#table").get_attribute("data-puzzle"))


@pytest.mark.parametrize(("screen", "gesture"), [(PHONE, by_touch), (DESKTOP, by_clicks)])
def test_a_guest_fails_a_puzzle_sees_why_and_solves_the_next(visit, screen, gesture):
    make_puzzle(), make_puzzle()
    page = visit("/puzzles/", **screen)
    first = shown(page)
    page.reload()
    assert shown(page) == first
    assert accessibility_faults(page) == []

    gesture(page, wrong_move(first))
    reach(page, "wrong")
    expect(page.locator("#change")).to_contain_text("\N{MINUS SIGN}")
    expect(page.locator(".card.blamed").first).to_be_visible()
    lesson = f"/learn/{Theme(first.theme).lesson}/"
    expect(page.locator("#lesson")).to_have_attribute("href", lesson)
    assert usability_faults(page) == []
    page.get_by_role("button", name="Show the answer").dblclick()
    reach(page, "answer")
    expect(page.locator(".hint-to")).to_have_attribute("data-place", right_move(first)[1])

    press(page, "Next puzzle")
    second = shown(page)
    assert second != first
    gesture(page, right_move(second))
    reach(page, "right")
    expect(page.locator("#solved")).to_have_text("1")
    press(page, "Why not")
    reach(page, "foil")
    press(page, "Next puzzle")
    reach(page, "paused")
    third = make_puzzle()
    assert shown(page) == third


def test_keys_alone_go_from_puzzle_to_puzzle(visit):
    make_puzzle(), make_puzzle()
    page = visit("/puzzles/")
    for solved in ("1", "2"):
        source, target = right_move(shown(page))
        expect(page.locator("#announcer")).to_contain_text("Turned card")
        page.keyboard.press(source if source == "s" else f"Shift+{source.upper()}")
        page.keyboard.press(target)
        expect(page.locator("#solved")).to_have_text(solved)
        expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
        page.keyboard.press("Enter")


def stored(puzzle):
    return make_puzzle(**{name: value for name, value in vars(puzzle).items() if name[0] != "_"})


def chip(page, move):
    return page.locator(f'.chip[data-move="{move}"]')


def test_the_star_fails_and_one_tap_on_the_right_chip_solves_a_puzzle(visit):
    puzzle = stored(next(each for each in found_puzzles() if has_a_right_chip(each)))
    page = visit("/puzzles/", **PHONE)
    shown(page)
    starred = page.locator(".chip.main").get_attribute("data-move")
    page.locator(".chip.main").tap()
    reach(page, "wrong")
    press(page, "Show the answer")
    expect(page.locator(".chip.advised")).to_have_count(1)
    page.wait_for_timeout(450)
    chip(page, right_move(puzzle)).tap()
    reach(page, "right")
    expect(page.locator("#instruction")).to_contain_text("Right.")
    expect(page.locator("#solved")).to_have_text("0")
    place_name = f"pile {starred[1].upper()}" if starred[1] in PILES else f"+{starred[1]}"
    expect(page.get_by_role("button", name="Why not")).to_contain_text(place_name)


def has_a_right_chip(puzzle):
    return Reading.of(puzzle.view, puzzle.pile_marks).chip_for(right_move(puzzle))


def test_a_puzzle_whose_answer_shows_no_fit_says_that_a_mark_is_in_the_way(visit):
    puzzle = stored(next(each for each in found_puzzles() if needs_a_mark_by_hand(each)))
    page = visit("/puzzles/", **PHONE)
    shown(page)
    expect(page.locator("#instruction")).to_contain_text("a mark is in the way")
    for caption in ("no fit", "tap again"):
        expect(chip(page, right_move(puzzle))).to_have_text(caption)
        page.wait_for_timeout(450)
        chip(page, right_move(puzzle)).tap()
    reach(page, "right")
    expect(page.locator("#instruction")).to_contain_text("Mark ")
    expect(page.locator(".pile .card[data-plan]")).to_have_count(1)


def needs_a_mark_by_hand(puzzle):
    chips = Reading.of(puzzle.view, puzzle.pile_marks).chips
    return puzzle.theme == "changing-marks" and not any(each and each.changes for each in chips)


def right_pile_with_a_clash():
    """A puzzle, a right move to a pile, and a mark that clashes there though another fits."""
    for puzzle in found_puzzles():
        right = [each.move for each in answers_of(puzzle).values() if each.accepted]
        for move in (move for move in right if move[1] in PILES):
            layout, pile = puzzle.view.layout.move(move, puzzle.view.turned), PILES.index(move[1])
            rows = puzzle.pile_marks
            clashing = [
                step
                for step in (1, 2, 3, 4)
                if clashes(layout, (*rows[:pile], (*rows[pile], step), *rows[pile + 1 :]))
            ]
            for step in clashing if len(clashing) < 4 else ():
                if puzzle.view.turned in SEQUENCES[step - 1][layout.foundations[step - 1] :]:
                    return puzzle, move, step
    raise AssertionError("No such puzzle")


def test_the_right_pile_with_a_clashing_mark_is_told_as_both(visit):
    puzzle, move, mark = right_pile_with_a_clash()
    stored(puzzle)
    page = visit("/puzzles/", **PHONE)
    shown(page)
    place(page, "s").tap()
    for _ in ("warned", "insisting"):
        page.locator(f'.mark-grid [data-pile="{move[1]}"][data-step="{mark}"]').tap()
    reach(page, "right")
    told = page.locator("#instruction")
    expect(told).to_contain_text("Right pile, but a mark clashes.")
    expect(told).not_to_contain_text("still work")
    expect(page.locator(".pile .card[data-plan]")).to_have_count(1)
    expect(page.locator("#solved")).to_have_text("1")


def test_a_move_that_did_not_arrive_can_be_made_again(visit):
    puzzle = make_puzzle()
    page = visit("/puzzles/")
    shown(page)
    page.route("**/api/v1/puzzles/*", lambda route: route.abort(), times=1)
    by_clicks(page, wrong_move(puzzle))
    expect(page.locator("#message")).to_contain_text("did not answer")
    assert not Try.objects.filter(tried_at__isnull=False).exists()
    page.wait_for_timeout(450)  # or the next tap on the stock would be a double one
    by_clicks(page, right_move(puzzle))
    reach(page, "right")


def test_the_mistakes_page_waits_for_the_review_and_asks_for_a_better_move(visit, ann):
    game, _ = blundered_game(ann)
    page = visit(f"/games/{game.pk}/mistakes/", ann, **PHONE)
    expect(page.locator("#instruction")).to_have_text("Reviewing your game…")
    work_off_reviews()
    drill = shown(page)
    expect(page.locator("#instruction")).to_contain_text("In your game you put")
    by_touch(page, drill.played)
    reach(page, "wrong")
    press(page, "Try again")
    reach(page, "asking")
    page.wait_for_timeout(450)
    by_touch(page, right_move(drill))
    reach(page, "right")
    press(page, "Finish")
    reach(page, "paused")
    press(page, "Back to the review")
    expect(page).to_have_url(f"/games/{game.pk}/replay/")
