import re
import subprocess
import sys

import pytest

from accounts.tokens import bearers
from game.models import Game
from tests.support.environment import ROOT
from tests.support.factories import bot_token, make_deal

PAGE = ROOT / "docs/programming/bots.md"
[PROGRAM] = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)

pytestmark = pytest.mark.usefixtures("requested_tasks")


def run(site, token, *arguments):
    # Isolated and without site-packages: a reader has nothing but Python.
    command = [sys.executable, "-I", "-S", "-c", PROGRAM, *arguments]
    environment = {"SITE": site, "TOKEN": token}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=400)


@pytest.mark.parametrize("listed_under", ["bots", "entries"])
def test_it_plays_the_daily_to_its_end_once(site, daily, ann, client, listed_under):
    token = bot_token("Robbie") if listed_under == "bots" else bearers.issue(ann, "Mine")
    first, again = run(site, token, "daily"), run(site, token, "daily")
    game = Game.objects.get()
    assert (first.stderr, first.stdout) == ("", f"{game.status} {game.score}\n")
    assert again.stdout == first.stdout
    assert (game.status in ("won", "lost"), game.position.placed) == (True, 48)
    board = client.get("/api/v1/leaderboards/daily/today").json()
    assert [line["game"] for line in board[listed_under]] == [game.pk]


def test_unless_told_it_leaves_its_owners_daily_alone(site, daily, ann):
    level_deal = make_deal()
    assert run(site, bearers.issue(ann, "Mine")).stderr == ""
    assert Game.objects.get().deal == level_deal


def test_it_says_why_it_was_refused(site, daily):
    refused = run(site, "calc_mistyped")
    assert (refused.returncode, "bad_token" in refused.stderr) == (1, True)
