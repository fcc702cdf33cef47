import pytest
from playwright.sync_api import expect

from game.engine import STOCK_CARDS
from game.models import Game
from tests.support.factories import make_deal, play_moves, start
from tests.support.pages import PHONE, by_drag, by_touch, centre, place, play, wait_for_v

# 2, 3, 4 ... in the order of the ones; both the ones and the twos want the third card.
IN_ORDER = STOCK_CARDS


@pytest.fixture
def sit(visit, ann):
    """A page at the table of a new game, after some moves."""

    def sit_down(cards=IN_ORDER, moves=(), **options):
        game = play_moves(start(ann, make_deal(cards=cards)), moves)
        page = visit(game.get_absolute_url(), ann, **options)
        wait_for_v(page, game.v)
        return page

    return sit_down


def stored_moves():
    return Game.objects.get().moves


def message(page):
    return page.locator("#message-text")


def by_arrows_and_enter(page, move):
    """On a desktop the piles lie left of the foundations' square, with the stock below it."""
    for name in move:
        while (at := page.evaluate("document.activeElement.dataset.place")) != name:
            if not at or (at == "s" and name in "1234") or (at in "34" and name in "12"):
                arrow = "Up"
            elif at in "1234" and name in "34s" and (at in "12" or name == "s"):
                arrow = "Down"
            else:
                arrow = "Right" if "abcd13s24".index(name) > "abcd13s24".index(at) else "Left"
            page.keyboard.press(f"Arrow{arrow}")
        page.keyboard.press("Enter")


def by_shortcuts(page, move):
    page.keyboard.press("s" if move[0] == "s" else f"Shift+{move[0].upper()}")
    page.keyboard.press(move[1])


@pytest.mark.parametrize(
    ("gesture", "device"),
    [(by_drag, {}), (by_touch, PHONE), (by_arrows_and_enter, {}), (by_shortcuts, {})],
    ids=["drag", "touch", "arrows", "shortcuts"],
)
def test_each_gesture_moves_cards_from_and_to_every_place(sit, gesture, device):
    moves = ["sd", "sa", "sb", "d1", "a1", "b2", "sc", "s3", "sc", "sc", "c4"]
    play(sit(reduced_motion="reduce", **device), moves, gesture)
    assert stored_moves() == moves


def test_a_finger_drags_a_card(sit):
    page = sit(**PHONE)
    touch = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = centre(place(page, "s")), centre(place(page, "c"))
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x, "y": y - 40}]),
        ("touchMove", [{"x": to_x, "y": to_y}]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    wait_for_v(page, 1)
    play(page, ["sd"], by_touch)
    assert stored_moves() == ["sc", "sd"]


@pytest.mark.quick
def test_legal_places_light_up_and_an_illegal_drop_springs_back(sit):
    page = sit()
    place(page, "s").click()
    lit = page.locator(".place.target").evaluate_all("(all) => all.map((p) => p.dataset.place)")
    assert lit == ["1", "a", "b", "c", "d"]
    by_drag(page, "s3")
    expect(message(page)).to_have_text("+3 needs the 6 next, not the 2.")
    expect(place(page, "s").locator(".card")).to_have_css("transform", "none")
    assert stored_moves() == []


def stamped_clicks(page, name, gaps):
    """Clicks that claim to be these many milliseconds apart, each waiting for the server."""
    mouse, (x, y) = page.context.new_cdp_session(page), centre(place(page, name))
    moment = page.evaluate("Date.now()") / 1000
    for gap in gaps:
        moment += gap / 1000
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            mouse.send("Input.dispatchMouseEvent", event | {"timestamp": moment})
        expect(place(page, "s").locator(".card")).to_be_visible()


def test_a_double_tap_that_bounces_plays_one_card_though_the_next_would_fit(sit):
    page = sit()
    stamped_clicks(page, "s", [0, 120, 120, 120, 120, 120])
    assert stored_moves() == ["s1"]


def test_a_refused_double_tap_does_not_leave_the_stock_card_in_the_hand(sit):
    page = sit(moves=["sa"])
    stamped_clicks(page, "s", [0, 120, 120])
    expect(message(page)).to_have_text("No foundation needs this 3 yet.")
    stamped_clicks(page, "a", [0, 120])
    wait_for_v(page, 2)
    assert stored_moves() == ["sa", "a1"]


def test_a_double_tap_on_a_pile_places_one_card(sit):
    page = sit()
    place(page, "s").click()
    stamped_clicks(page, "b", [0, 120])
    assert stored_moves() == ["sb"]


def test_a_double_tap_on_a_pile_sends_its_top_home_though_the_stock_card_is_held(sit):
    page = sit(moves=["sa"])
    place(page, "s").click()
    page.mouse.dblclick(*centre(place(page, "a")))
    wait_for_v(page, 2)
    play(page, ["sb"])
    assert stored_moves() == ["sa", "a1", "sb"]


def test_a_double_tap_on_a_dialogs_button_does_not_reach_the_cards(sit):
    page = sit(reduced_motion="reduce", **PHONE)
    place(page, "s").tap()
    page.locator("#hint").tap()
    spot = centre(page.get_by_role("button", name="Cancel"))
    page.mouse.dblclick(*spot)
    assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.piles')", spot)
    expect(place(page, "s")).to_have_attribute("aria-pressed", "true")
    assert stored_moves() == []


def test_shortcuts_work_on_a_russian_and_a_french_keyboard(sit):
    page = sit()
    keys = page.context.new_cdp_session(page)
    presses = [("&", "Digit1"), ("\N{CYRILLIC SMALL LETTER EF}", "KeyA"), ("b", "KeyN")]
    for v, (key, code) in enumerate(presses, start=1):
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        wait_for_v(page, v)
    assert stored_moves() == ["s1", "sa", "sb"]


def test_escape_gives_the_focus_back(sit):
    page = sit()
    page.get_by_label("Menu").press("Enter")
    page.get_by_role("button", name="Keys").press("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Menu")).to_be_focused()
    play_moves(Game.objects.get(), ["resign"])
    page.reload()
    expect(page.locator("#result-heading")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="See result")).to_be_focused()


def test_a_hint_in_an_unranked_game_states_its_cost_and_shows_the_debt(visit, ann):
    deal = make_deal()
    play_moves(start(ann, deal), ["resign"])
    page = visit(start(ann, deal).get_absolute_url(), ann)
    page.locator("#hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("comes out of later points")
    page.get_by_role("button", name="Hint for 25 points").click()
    expect(page.locator("#debt")).to_contain_text("25", timeout=200_000)
    expect(page.locator("#debt")).to_contain_text("Still owed for hints:")
    page.reload()
    expect(page.locator("#hint")).to_have_text("Hint free")
    play(page, ["sa"])
    expect(page.locator("#hint")).to_contain_text("25")


def test_a_held_or_bouncing_key_places_one_card(sit):
    page = sit()
    keys, moment = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000
    for after, held in [(0, False), (0.1, False), (0.9, True), (1.8, True)]:
        event = {"type": "keyDown", "key": "a", "autoRepeat": held, "timestamp": moment + after}
        keys.send("Input.dispatchKeyEvent", event)
        wait_for_v(page, 1)
    play(page, ["sb"])
    assert stored_moves() == ["sa", "sb"]


def test_without_chips_the_player_chooses_when_two_foundations_need_a_card(sit, ann):
    ann.marking = "none"
    ann.save()
    page = sit(moves=["s1", "s1"])
    stamped_clicks(page, "s", [0, 120])
    expect(message(page)).to_have_text("Choose one: +1 and +2 need this 4.")
    place(page, "2").click()
    wait_for_v(page, 3)
    assert stored_moves()[-1] == "s2"


@pytest.mark.parametrize(("moves", "held"), [([], "s"), (["sa"], "a")], ids=["turned", "parked"])
def test_a_double_tap_sends_home_a_card_that_is_already_held(sit, moves, held):
    page = sit(moves=moves)
    stamped_clicks(page, held, [0, 1000, 120])
    wait_for_v(page, len(moves) + 1)
    assert stored_moves()[-1] == f"{held}1"


def test_the_confirmation_option_asks_before_a_stock_card_is_placed(sit):
    page = sit()
    page.get_by_label("Menu").click()
    page.get_by_label("Confirm each stock card").check()
    page.keyboard.press("Escape")
    by_drag(page, "sa")
    page.get_by_role("button", name="Cancel").click()
    by_drag(page, "sb")
    expect(page.get_by_role("dialog")).to_contain_text("Put the 2 on pile B, for +4?")
    page.get_by_role("button", name="Place it").click()
    wait_for_v(page, 1)
    assert stored_moves() == ["sb"]


def test_undo_explains_itself_and_then_works(sit):
    page = sit(moves=["sa"])
    page.locator("#undo").click(force=True)
    expect(message(page)).to_contain_text("you have seen the next one")
    play(page, ["a1"])
    page.keyboard.press("u")
    wait_for_v(page, 3)
    expect(place(page, "a")).to_have_accessible_name("Pile A, from the top: 2 for +4.")


def test_finishing_is_offered_when_the_rest_plays_out(sit):
    page = sit(cards=IN_ORDER[::-1], moves=[f"s{pile}" for pile in "abcd" for _ in range(12)])
    expect(page.locator("#hint")).to_have_text("Hint free")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator(".celebration")).to_be_attached()
    expect(page.locator("#result-heading")).to_be_focused()
    assert page.locator(".foundation .card").count() == 52


def test_a_dead_end_offers_undo_or_end(sit):
    page = sit(moves=["sb", *["sa"] * 47, "b1"])
    expect(page.locator("#message-actions button")).to_have_text(["Undo", "End game"])
    page.get_by_role("button", name="End game").click()
    expect(page.locator("#result")).to_contain_text("5 of 52 cards home")
    assert Game.objects.get().status == "lost"


def test_resigning_asks_first(sit):
    page = sit()
    for answer, status in [("Keep playing", "playing"), ("Resign", "resigned")]:
        page.get_by_label("Menu").click()
        page.locator("#resign").click()
        page.locator(".question").get_by_role("button", name=answer).click()
        expect(page.locator("#table")).to_have_attribute("data-status", status)


def test_a_hint_states_its_cost_once_and_shows_the_move_and_reason(sit):
    page = sit(moves=["s1", "s1"])
    page.locator("#hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("costs 25 points")
    assert Game.objects.get().hint_count == 0
    page.get_by_role("button", name="Hint for 25 points").click()
    expect(page.locator(".hint-from")).to_have_attribute("data-place", "s", timeout=200_000)
    expect(message(page)).to_contain_text("The advisor wins")
    expect(page.locator("#score")).to_have_text("5")
    play(page, ["s" + page.locator(".hint-to").get_attribute("data-place")])
    expect(page.locator(".hint-to")).to_have_count(0)
    page.keyboard.press("h")
    expect(page.locator(".hint-to")).to_be_attached()
    assert Game.objects.get().hint_count == 2


def test_a_screen_reader_hears_each_result_and_can_read_the_piles(sit):
    page = sit(moves=["sb"])
    heard = page.locator("#announcer span").last
    page.keyboard.press("b")
    expect(heard).to_have_text(
        "3 to pile B. Turned card: 4. 45 more in the stock. Needed: 2, 4, 6, 8. "
        "Home: +2 takes the 4. Pile A: +3, empty. Pile B: +3, gap 2. Pile C: +3, empty. "
        "Pile D: +3, empty. Kept for kings."
    )
    page.keyboard.press("Shift+B")
    expect(heard).to_have_text("Pile B, from the top: 3 for +2, 2 for +4.")
    page.keyboard.press("r")
    expect(heard).to_contain_text("+4 needs: 8. Pile A is empty.")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_the_planner_strikes_lights_and_counts(sit):
    page = sit(moves=["s1", "sa"])
    planner = page.locator("#planner")
    page.keyboard.press("p")
    expect(planner.locator(".played")).to_have_count(5)
    expect(planner.locator("td.lit")).to_contain_text(["4"] * 4)
    assert planner.locator(".unseen td").all_inner_texts()[:5] == ["3", "2", "2", "2", "4"]
    place(page, "a").click()
    expect(page.locator(".same-rank")).to_have_text("3")
    page.reload()
    expect(planner).to_be_visible()
    page.keyboard.press("p")
    expect(planner).to_be_hidden()


def test_tapping_a_foundation_shows_its_sequence(sit):
    page = sit(**PHONE)
    place(page, "3").tap()
    expect(page.locator(".sequence")).to_have_text("369Q258JA4710K")
    expect(page.locator(".sequence")).to_be_visible()
    place(page, "s").tap()
    expect(page.locator(".sequence")).to_be_hidden()
