"""What the scripts see to in another language: direction, room, and one language to a page."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from game.engine import STOCK_CARDS
from tests.support.factories import make_deal, start
from tests.support.pages import PHONE, by_drag, place, play

pytestmark = pytest.mark.usefixtures("site", "requested_tasks")

# Where the two letters of the first step that a node names are drawn.
PLUS_AND_DIGIT = """(node) => {
  const text = node.firstChild, at = text.data.search(/\\+\\d/);
  return [at, at + 1].map((from) => {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, from + 1);
    return range.getBoundingClientRect().x;
  });
}"""
SPILLS = "(node) => node.scrollWidth > node.clientWidth"


@pytest.fixture
def game(ann):
    return start(ann, make_deal(cards=STOCK_CARDS))


def test_right_to_left_a_step_keeps_its_sign_in_front_and_input_goes_the_way_it_points(
    visit, ann, game, pseudo_language
):
    page = visit(game.get_absolute_url(), ann, locale=pseudo_language)
    place(page, "s").click()
    place(page, "4").click()
    expect(page.locator("#message")).to_have_attribute("data-tone", "problem")
    for node in ("#message-text", ".chip[data-pile=a] b"):
        plus, digit = page.locator(node).evaluate(PLUS_AND_DIGIT)
        assert plus < digit
    expect(page.locator("#message")).to_have_css("direction", "rtl")

    place(page, "a").press("ArrowRight")
    expect(place(page, "b")).to_be_focused()
    play(page, ["sc"], by_drag)
    expect(place(page, "c").locator(".card")).to_have_count(1)


@pytest.mark.parametrize("words", ["Нет места: 10", "キング専用の置き場"])
def test_a_long_label_shrinks_to_its_pile(visit, ann, game, words):
    page = visit(game.get_absolute_url(), ann, **PHONE)
    sign = place(page, "a").locator(".sign")
    sign.evaluate(
        """async (sign, words) => {
          const { label } = await import(document.querySelector("[href$='/tableau.js']").href);
          label(sign, words);
        }""",
        words,
    )
    assert not sign.evaluate(SPILLS)


def test_a_result_in_a_language_chosen_in_another_tab_brings_the_whole_page_along(
    visit, site, ann, game, pseudo_language
):
    page = visit(game.get_absolute_url(), ann)
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": pseudo_language, "url": site}
    page.context.add_cookies([cookie])
    page.locator("[data-opens=menu]").click()
    page.locator("#resign").click()
    page.locator(".question [value=yes]").click()
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", pseudo_language)
