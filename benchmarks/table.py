"""A guest's table in Chromium on a slow phone's network and processor: cold, and on a return.

python -m benchmarks.table [--against COMMIT] [--runs 3]
"""

import argparse
import json
import shutil
import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks import other_commit
from benchmarks.guests import start_as_guest
from benchmarks.load.meters import Meter
from tests.support.environment import ROOT
from tests.support.processes import Installation

LATENCY_MS, BITS_A_SECOND, SLOWDOWN = 150, 1_600_000, 4
PILES = "abcd"
# Longer than a double tap, and than a card's flight.
BETWEEN_TAPS_MS = 550

# All is timed in the page, up to the frame after the change. Playwright's own waiting would
# keep the slowed processor busy, so the page says when it is ready, and where its card is.
WATCH = """
const afterPaint = (then) =>
  requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
window.times = {};
function note(name, selector) {
  new MutationObserver((_, watcher) => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    afterPaint(() => {
      times[name] = performance.now();
      const { x, y, width, height } = document.querySelector(".turned").getBoundingClientRect();
      console.info(name, JSON.stringify([x + width / 2, y + height / 2]));
    });
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["class"] });
}
note("drawn", "#board .card");
note("answered", "#board.holding");
window.taps = [];
addEventListener("click", ({ timeStamp }) => {
  afterPaint(() => taps.push(performance.now() - timeStamp));
}, true);
"""
LOADED = "performance.getEntries().filter((each) => each.transferSize).map((each) => each.toJSON())"
PAGE_CAME = "performance.getEntriesByType('navigation')[0].responseEnd"
WORKER_IS_READY = """async () => {
  if (await navigator.serviceWorker.getRegistration()) await navigator.serviceWorker.ready;
}"""


def open_table(context: BrowserContext, address: str, cold: bool = False) -> Page:
    """In a new page, whose turned card is tapped as soon as it is drawn."""
    page, speed = context.new_page(), BITS_A_SECOND / 8
    page.add_init_script(WATCH)
    tools = context.new_cdp_session(page)
    # A browser stops a worker that has been idle for half a minute.
    for command in ("enable", "stopAllWorkers", "disable"):
        tools.send(f"ServiceWorker.{command}")
    tools.send("Network.enable")
    # Or the new worker would answer some of the late requests, and they would go uncounted.
    tools.send("Network.setBypassServiceWorker", {"bypass": cold})
    network = {"latency": LATENCY_MS, "downloadThroughput": speed, "uploadThroughput": speed}
    tools.send("Network.emulateNetworkConditions", network | {"offline": False})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    with page.expect_console_message(lambda said: said.text.startswith("drawn")) as drawn:
        page.goto(address, wait_until="commit")
    with page.expect_console_message(lambda said: said.text.startswith("answered")):
        page.touchscreen.tap(*json.loads(drawn.value.text.split()[1]))
    if page.evaluate(PAGE_CAME) < LATENCY_MS:
        raise RuntimeError("The page came faster than the network allows.")
    return page


def two_visits(browser: Browser, url: str) -> other_commit.Figures:
    """With an empty cache, and then to the same player's next game."""
    game, session = start_as_guest(url)
    with browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
    ) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page = open_table(context, f"{url}/games/{game}/", cold=True)
        page.wait_for_load_state("networkidle")
        # The first card is in the hand already.
        for place in "s".join(PILES):
            page.locator(f'[data-place="{place}"]').tap()
            page.wait_for_timeout(BETWEEN_TAPS_MS)
        page.wait_for_selector(f'#table[data-v="{len(PILES)}"]', timeout=5000)
        cold, taps, loaded = page.evaluate(f"[times, taps.slice(1), {LOADED}]")
        first = [each for each in loaded if each["startTime"] < cold["drawn"]]
        page.evaluate(WORKER_IS_READY)
        page.close()
        game, _ = start_as_guest(url, session)
        again = open_table(context, f"{url}/games/{game}/").evaluate("times")
    return {
        "The table is drawn, ms": cold["drawn"],
        "Its first tap is answered, ms": cold["answered"],
        "On a return it is drawn, ms": again["drawn"],
        "On a return its first tap is answered, ms": again["answered"],
        "Requests before it is drawn": len(first),
        "KB by then, with headers": sum(each["transferSize"] for each in first) / 1024,
        "Requests in all": len(loaded),
        "KB in all, with headers": sum(each["transferSize"] for each in loaded) / 1024,
        "KB in all, bodies": sum(each["encodedBodySize"] for each in loaded) / 1024,
        "A tap is drawn, median, ms": statistics.median(taps),
        "The slowest tap, ms": max(taps),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the table here and in a baseline.")
    parser.add_argument("--against", default=other_commit.RELEASE)
    parser.add_argument("--runs", type=int, default=3)
    options, runs, urls = parser.parse_args(), defaultdict(list), {}
    with ExitStack() as cleanup:
        for name in (options.against, "Now"):
            site = Installation(Path(cleanup.enter_context(tempfile.TemporaryDirectory())))
            cleanup.callback(site.stop)
            tree = ROOT if name == "Now" else other_commit.unpack(name, site.folder / "tree")
            other_commit.run_from(tree, site)
            urls[name] = site.serve().url
            Meter([site.processes[0].pid], with_children=True).wait_until_idle()
        chromium = cleanup.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        for name in [*urls] * options.runs:
            runs[name].append(two_visits(browser, urls[name]))
    other_commit.print_table(runs)


if __name__ == "__main__":
    main()
