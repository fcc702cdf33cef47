"""The built wheel in an environment of its own. It downloads packages, so only CI runs it."""

import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from tests.support.clients import Visitor
from tests.support.environment import ROOT
from tests.support.processes import Installation

UV = Path(sys.executable).with_name("uv")
PACKAGES = ["accounts", "config", "frontend", "game", "leaderboard", "solver_tasks"]


def test_the_installed_wheel_serves_a_playable_daily(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([UV, "build", "-q", "--wheel", "-o", "dist", ROOT], check=True)
    [wheel] = Path("dist").glob("*.whl")
    tracked = subprocess.check_output(["git", "-C", ROOT, "ls-files", *PACKAGES], text=True)
    with zipfile.ZipFile(wheel) as archive:
        assert set(tracked.splitlines()) - set(archive.namelist()) == set()
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, "venv"], check=True)
    locked = ["-c", ROOT / "requirements" / "base.txt"]
    subprocess.run([UV, "pip", "install", "-q", "--python", "venv", *locked, wheel], check=True)

    installation = Installation(tmp_path)
    installation.program = [tmp_path / "venv" / "bin" / "calculation"]
    try:
        visitor = Visitor(installation.serve().url).sign_up("ann")
        game = visitor.start(mode="daily")["game"]
        script = visitor.http.get(f"/games/{game}/").text.split('src="')[1].split('"')[0]
        assert visitor.http.get(script).status_code == 200
        with closing(visitor.socket(game)) as socket:
            socket.receive()
            advised = socket.ask(type="hint", v=0)["move"]
            assert socket.ask(type="move", v=0, move=advised)["v"] == 1
    finally:
        installation.stop()
