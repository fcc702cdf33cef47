"""A guest's table in Chromium, with an empty cache, on a slow phone's network and processor.

python -m benchmarks.table [--against COMMIT] [--runs 3]
"""

import argparse
import shutil
import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks import other_commit
from benchmarks.guests import start_as_guest
from benchmarks.load.meters import Meter
from tests.support.environment import ROOT
from tests.support.processes import Installation

LATENCY_MS, BITS_A_SECOND, SLOWDOWN = 150, 1_600_000, 4
MOVES = 12

# Both are timed in the page, up to the frame after the change.
WATCH = """
const afterPaint = (then) =>
  requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
new MutationObserver((_, watcher) => {
  if (!document.querySelector("#board .card")) return;
  watcher.disconnect();
  afterPaint(() => (window.drawnAt = performance.now()));
}).observe(document, { childList: true, subtree: true });
window.taps = [];
addEventListener("click", ({ timeStamp }) => {
  afterPaint(() => taps.push(performance.now() - timeStamp));
}, true);
"""
LOADED = "performance.getEntries().filter((each) => each.transferSize).map((each) => each.toJSON())"


def cold_table(browser: Browser, url: str) -> other_commit.Figures:
    game, session = start_as_guest(url)
    with browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
    ) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page, speed = context.new_page(), BITS_A_SECOND / 8
        page.add_init_script(WATCH)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        network = {"latency": LATENCY_MS, "downloadThroughput": speed, "uploadThroughput": speed}
        tools.send("Network.emulateNetworkConditions", network | {"offline": False})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"{url}/games/{game}/", wait_until="networkidle")
        drawn = page.evaluate("drawnAt")
        loaded = page.evaluate(LOADED)
        first = [each for each in loaded if each["startTime"] < drawn]
        for place in "sasbscsd" * (MOVES // 4):
            page.locator(f'[data-place="{place}"]').tap()
            page.wait_for_timeout(900)
        if context.request.get(f"{url}/api/v1/games/{game}").json()["v"] != MOVES:
            raise RuntimeError("The taps did not make their moves.")
        taps = page.evaluate("taps")
    return {
        "The table is drawn, ms": drawn,
        "Requests by then": len(first),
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
            runs[name].append(cold_table(browser, urls[name]))
    other_commit.print_table(runs)


if __name__ == "__main__":
    main()
