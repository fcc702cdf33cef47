"""The built wheel in an environment of its own, on the lowest versions that it asks for.

It downloads packages, so only CI runs it.
"""

import re
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path

from packaging.requirements import Requirement

from tests.support.clients import Visitor
from tests.support.environment import ROOT
from tests.support.processes import START_LIMIT, Installation, real_stack
from tests.support.waiting import eventually

UV = Path(sys.executable).with_name("uv")
PACKAGES = ["accounts", "config", "frontend", "game", "leaderboard", "solver_tasks"]


def locked_indirect_dependencies():
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [each for each in asked if ">=" not in each] == [], "each needs a lowest version"
    # The binary build has to match psycopg itself.
    direct = {Requirement(each).name for each in asked} | {"psycopg-binary"}
    pins = re.findall(r"^(\w.*) \\$", (ROOT / "requirements/base.txt").read_text(), re.MULTILINE)
    return "\n".join(pin for pin in pins if Requirement(pin).name not in direct)


def test_the_installed_wheel_serves_a_playable_daily_in_both_ways_to_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([UV, "build", "-q", "--wheel", "-o", "dist", ROOT], check=True)
    [wheel] = Path("dist").glob("*.whl")
    tracked = subprocess.check_output(["git", "-C", ROOT, "ls-files", *PACKAGES], text=True)
    with zipfile.ZipFile(wheel) as archive:
        # Each catalogue is there compiled.
        wanted = re.sub(r"(?m)\.po$", ".mo", tracked).splitlines()
        assert set(wanted) - set(archive.namelist()) == set()
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, "venv"], check=True)
    Path("indirect.txt").write_text(locked_indirect_dependencies())
    lowest = ["--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", "-c", "indirect.txt"]
    subprocess.run([UV, "pip", "install", "-q", "--python", "venv", *lowest, wheel], check=True)

    program = [tmp_path / "venv" / "bin" / "calculation"]
    embedded = Installation(tmp_path)
    embedded.program = program
    try:
        play_a_daily(Visitor(embedded.serve().url))
    finally:
        embedded.stop()

    (tmp_path / "stack").mkdir()
    with real_stack(tmp_path / "stack") as stack:
        stack.program = program
        assert stack.run("migrate").returncode == 0
        worker, visitor = stack.start("worker"), Visitor(stack.serve("--no-prepare").url)
        eventually(lambda: worker.poll() or visitor.http.get("/healthz").is_success, START_LIMIT)
        assert worker.poll() is None, worker.log.read_text()
        play_a_daily(visitor)


def play_a_daily(visitor):
    assert "Sprache" in visitor.http.get("/about/", headers={"Accept-Language": "de"}).text
    game = visitor.sign_up("ann").start(mode="daily")["game"]
    script = visitor.http.get(f"/games/{game}/").text.split('src="')[1].split('"')[0]
    assert visitor.http.get(script).status_code == 200
    with closing(visitor.socket(game)) as socket:
        socket.receive()

        def unless_busy():
            # On a busy machine, the advisor may still be loading.
            answer = socket.ask(type="hint", v=0)
            return answer.get("code") != "hints_busy" and answer

        hint = eventually(unless_busy, START_LIMIT)
        assert hint["type"] == "hint", hint
        assert socket.ask(type="move", v=0, move=hint["move"])["v"] == 1
