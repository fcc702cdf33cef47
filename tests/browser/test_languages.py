"""The site in other languages: most of all in one that is 40% longer and runs right to left."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.tokens.models import Token
from leaderboard.leagues.models import League
from leaderboard.tournaments.models import Tournament
from tests.support import pseudo
from tests.support.every_page import crowded_world, every_page
from tests.support.factories import make_deal, start
from tests.support.journeys import JOURNEYS
from tests.support.layout import layout_faults
from tests.support.link import Link
from tests.support.pages import PHONE, by_touch, play, wait_for_v
from tests.support.waiting import eventually

from .test_every_page import OPEN_FOLDS
from .test_layout import BY_DESIGN

pytestmark = pytest.mark.usefixtures("site", "requested_tasks")

# A real word may be twice as long as the English one.
LONGEST = (pseudo.CODE, "de", "ru")
# All that is shown or spoken, or could be, but for what users typed and what is code.
TEXTS = """() => {
  const GIVEN = "script, noscript, bdi, code, .languages, .site-notice p, [name=zone]";
  const READ = /^(aria-(label|valuetext)|title|alt|placeholder|data-confirm(-text)?)$/;
  const drawn = (node, part) => getComputedStyle(node, part).content.match(/"[^"]*"/g) ?? [];
  const nodes = [...document.body.querySelectorAll("*")].filter((node) => !node.closest(GIVEN));
  return [document.title, ...nodes.flatMap((node) => [
    ...[...node.childNodes].filter((child) => child instanceof Text).map((text) => text.data),
    ...[...node.attributes].filter(({ name }) => READ.test(name)).map(({ value }) => value),
    ...drawn(node, "::before"),
    ...drawn(node, "::after"),
  ])];
}"""
# A player's name may end in an ellipsis. A translation may not.
SHORTENED = """() => [...(document.querySelector(":modal") ?? document).querySelectorAll("*")]
  .filter((node) => getComputedStyle(node).textOverflow === "ellipsis" && node.checkVisibility())
  .filter((node) => node.scrollWidth > node.clientWidth && !node.matches("bdi, :has(bdi)"))
  .map((node) => `"${node.textContent.trim()}" is shortened`)"""
# As one would read them in English.
ORDER = """() => [".foundation", ".pile"].map((kind) =>
  [...document.querySelectorAll(`${kind}[data-place]`)]
    .slice(0, 4).filter((place) => place.checkVisibility())
    .map((place) => [place.getBoundingClientRect(), place.dataset.place])
    .sort(([one], [other]) => Math.round(one.y - other.y) || one.x - other.x)
    .map(([, name]) => name).join(""))"""


def english_on(page):
    names = [
        *User.objects.values_list("username", flat=True),
        *League.objects.values_list("name", flat=True),
        *Tournament.objects.filter(week=None).values_list("name", flat=True),
        *Token.objects.values_list("label", flat=True),
        # The site's name, and the bots' on a chart.
        *("Calculation", "Rookie", "Club", "Master", "Points"),
    ]
    given = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    texts = [
        re.sub(rf"https?://\S+|[a-f\d]{{8}}|{given}", "", text) for text in page.evaluate(TEXTS)
    ]
    return [f"English: {text.strip()}" for text in texts if pseudo.english_in(text)]


def cut_off_on(page):
    return layout_faults(page, BY_DESIGN) + page.evaluate(SHORTENED)


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize("language", LONGEST)
def test_a_journey_is_whole_on_a_phone(visit, pseudo_language, language, journey):
    faults, tables = {}, 0
    for name, page in journey(partial(visit, locale=language, reduced_motion="reduce", **PHONE)):
        found = cut_off_on(page)
        if language == pseudo_language:
            expect(page.locator("html")).to_have_attribute("dir", "rtl")
            found += english_on(page)
        foundations, piles = page.evaluate(ORDER)
        if piles:
            assert ("1234".startswith(foundations), "abcd".startswith(piles)) == (True, True), name
            tables += 1
        faults |= dict.fromkeys(found, name)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())
    assert tables > 5


@pytest.mark.parametrize("language", LONGEST)
def test_every_page_is_whole_on_a_phone_and_has_the_menu(visit, pseudo_language, language):
    pages = [each for each in every_page(crowded_world()) if not each[1].startswith("/admin/")]
    options = {"locale": language, "reduced_motion": "reduce", **PHONE}
    tabs, faults = {user: visit(None, user, **options) for user in dict(pages)}, {}
    for user, address in pages:
        (page := tabs[user]).goto(address)
        page.evaluate(OPEN_FOLDS)
        english = english_on(page) if language == pseudo_language else []
        faults |= dict.fromkeys(english + cut_off_on(page), address)
        expect(page.locator("[data-opens=language]")).to_be_visible()
    assert not faults, "\n".join(f"{address}: {fault}" for fault, address in faults.items())
    assert len(pages) > 60


def choose(page, name):
    page.locator("[data-opens=language]").tap()
    with page.expect_navigation():
        page.get_by_role("button", name=name).tap()


def test_the_menu_changes_the_language_in_the_middle_of_a_game_and_offline_too(visit, site, ann):
    game = start(ann, make_deal())
    with Link(site) as link:
        options = {"through": link, "service_workers": "allow", "locale": "de-AT", **PHONE}
        page = visit(game.get_absolute_url(), ann, **options)
        worker = "navigator.serviceWorker.controller?.scriptURL ?? ''"
        eventually(lambda: page.evaluate(worker).endswith("=de"))
        play(page, ["sa"], by_touch)
        page.locator("[data-opens=menu]").tap()
        choose(page, "Français")
        wait_for_v(page, 1)
        expect(page.locator("#undo")).to_have_text("Annuler")
        eventually(lambda: page.evaluate(worker).endswith("=fr"))
        link.cut()
        page.reload()
        expect(page.locator("#offline")).to_contain_text("Hors ligne")
        expect(page.locator(".pile .card")).to_have_count(1)
    assert User.objects.get().language == "fr"


def test_a_lesson_stays_at_its_step_and_the_way_to_correct_it_can_be_read(visit):
    page = visit("/learn/kings/", **PHONE)
    page.evaluate("history.replaceState({step: 2}, '')")
    choose(page, "Deutsch")
    expect(page.locator("#progress")).to_have_text("Schritt 3 von 4")
    page.goto("/about/")
    page.locator("[data-opens=language]").tap()
    page.get_by_role("link", name="Korrektur senden").tap()
    expect(page.locator("#language")).to_be_hidden()
    expect(page.locator("#translations")).to_be_in_viewport()


def test_a_script_chooses_the_plural_that_russian_needs(visit, ann):
    page = visit(start(ann, make_deal()).get_absolute_url(), ann, locale="ru")
    forms = page.evaluate(
        """async (counts) => {
          const blocks = [...document.querySelectorAll("[data-messages]")];
          const [one, forms] = blocks.flatMap((each) => Object.entries(JSON.parse(each.text)))
            .find(([, each]) => Array.isArray(each) && new Set(each).size === 3);
          const { ngettext } = await import(document.querySelector("[href$='/gettext.js']").href);
          return counts.map((n) => forms.indexOf(ngettext(one, "", n, { count: "{count}" })));
        }""",
        [0, 1, 3, 11, 21, 112, 222, 1001],
    )
    assert forms == [2, 0, 1, 2, 0, 2, 1, 0]
