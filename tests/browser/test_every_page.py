"""Every page that draws no cards, on small screens, with large text and by keyboard alone."""

from tests.support.every_page import crowded_world, every_page
from tests.support.layout import (
    SCREENS,
    Screen,
    devtools,
    keyboard_faults,
    layout_faults,
    show_on,
    small_text,
)
from tests.support.pages import LANDSCAPE, PHONE

# The first is just wide enough to keep its columns. The second is an iPhone zoomed to 200%.
ALL_SCREENS = (Screen(360, 640, 140), Screen(195, 330), *SCREENS)
# Django's admin keeps this above the screen until it has the focus.
SKIP_LINK = ".skip-to-content-link"
OPEN_FOLDS = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"


def faults_on_any_screen(page):
    faults = []
    for screen in ALL_SCREENS:
        show_on(page, screen)
        found = layout_faults(page, SKIP_LINK)
        if screen == Screen(320, 568, 200):
            found += small_text(page, ignore="svg") + small_text(page, least=0.5)
        # Here the navigation is fixed, and takes the largest share of the screen.
        if screen == Screen(568, 320):
            found += keyboard_faults(page)
        faults += [f"{screen}: {fault}" for fault in found]
    return faults


def test_all_of_every_page_and_of_its_dialogs_can_be_read_and_reached(visit):
    pages = every_page(crowded_world())
    tabs = {user: visit(None, user, reduced_motion="reduce", **PHONE) for user in dict(pages)}
    faults, dialogs = [], 0
    for user, address in pages:
        page = tabs[user]
        page.goto(address)
        page.evaluate(OPEN_FOLDS)
        found = faults_on_any_screen(page)
        # The language menu is the same on every page.
        menu = "[data-opens]" if address == "/about/" else "[data-opens]:not(footer *)"
        for opener in page.locator(f"{menu}, [data-confirm] button").all()[:1]:
            opener.click()
            page.locator("dialog:modal").wait_for()
            found += faults_on_any_screen(page)
            dialogs += 1
        faults += [f"{address} as {user}, {fault}" for fault in found]
    assert not faults, "\n".join(faults)
    assert len(pages) > 70
    assert dialogs > 3


def test_a_phone_on_its_side_keeps_the_page_clear_of_its_notch(visit):
    page = visit("/how-to-play/", **LANDSCAPE)
    insets = {"left": 47, "right": 47, "bottom": 21}
    devtools(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for part in page.locator(".site-header a:not(.skip-link), main").all():
        box = part.bounding_box()
        assert 47 <= box["x"] <= box["x"] + box["width"] <= 640 - 47
    box = page.locator(".site-nav a").first.bounding_box()
    assert box["y"] + box["height"] <= 360 - 21
