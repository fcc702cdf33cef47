"""Playing in Chromium."""

import pytest
from playwright.sync_api import expect

from .environment import ROOT
from .factories import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def sign_up(page, name):
    """On the sign-up form."""
    page.locator("[name=username]").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def place(page, name):
    return page.locator(f'[data-place="{name}"]')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def wait_for_v(page, v):
    expect(page.locator("#table")).to_have_attribute("data-v", str(v))


def by_clicks(page, move):
    for name in move:
        page.mouse.click(*centre(place(page, name)))


def by_touch(page, move):
    for name in move:
        page.touchscreen.tap(*centre(place(page, name)))


def by_drag(page, move):
    place(page, move[0]).locator(".card").last.hover()
    page.mouse.down()
    page.mouse.move(*centre(place(page, move[1])), steps=3)
    page.mouse.up()


def play(page, moves, gesture=by_clicks):
    """Make each move, and wait for the server to confirm it."""
    expect(page.locator("#table[data-v]")).to_be_visible()
    first = int(page.locator("#table").get_attribute("data-v"))
    for made, move in enumerate(moves, start=1):
        gesture(page, move)
        wait_for_v(page, first + made)


def accessibility_faults(page):
    """What axe finds in the page as it stands."""
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text())
    violations = page.evaluate("axe.run({preload: false}).then((found) => found.violations)")
    return [(fault["id"], node["html"][:160]) for fault in violations for node in fault["nodes"]]


def small_targets(page):
    """Controls under 44 px, other than links inside a sentence."""
    return page.evaluate(
        """() => [...document.querySelectorAll("a, button, select, input, summary, [role=button]")]
          .filter((node) => node.checkVisibility() && !node.matches(".skip-link"))
          .filter((node) => getComputedStyle(node).display !== "inline")
          .map((node) => node.closest("label") ?? node)
          .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
          .map((node) => node.outerHTML.slice(0, 120))"""
    )


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )
