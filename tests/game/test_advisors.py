"""The pool of advisors' processes."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from game.service import advisors
from game.service.advisors import CHECKS, HINTS, STUDY
from game.service.child_process import WHEN_IDLE, ChildLost, ChildProcess
from game.service.refusals import TryAgain
from tests.support.advisors import advisor_held


def test_hints_come_before_checks_and_checks_before_study(tmp_path):
    with advisor_held(tmp_path):
        answers = [lane.submit(time.monotonic_ns) for lane in (STUDY, CHECKS, HINTS, HINTS)]
    study, check, first_hint, second_hint = (answer.result(60) for answer in answers)
    assert first_hint < second_hint < check < study


def test_a_full_lane_refuses_at_once_and_leaves_the_others_open(tmp_path, monkeypatch):
    monkeypatch.setattr(CHECKS, "places", threading.Semaphore(1))
    with advisor_held(tmp_path):
        check = CHECKS.submit(int)
        with pytest.raises(TryAgain) as refused:
            CHECKS.submit(int)
        hint = HINTS.submit(int)
    assert (refused.value.code, check.result(60), hint.result(60)) == ("checks_busy", 0, 0)
    assert CHECKS.ask(int, "7") == 7


def test_a_question_that_waited_too_long_is_dropped_and_frees_its_place(
    tmp_path, monkeypatch, settings
):
    monkeypatch.setattr(CHECKS, "places", threading.Semaphore(1))
    with advisor_held(tmp_path):
        patience, settings.ADVISOR_WAIT_SECONDS = settings.ADVISOR_WAIT_SECONDS, 0.01
        with pytest.raises(TryAgain):
            CHECKS.ask((tmp_path / "asked").touch)
        settings.ADVISOR_WAIT_SECONDS = patience
    STUDY.ask(int)
    assert (CHECKS.ask(int), (tmp_path / "asked").exists()) == (0, False)


def test_an_advisor_that_dies_or_hangs_says_busy_and_is_replaced(monkeypatch):
    first = HINTS.ask(os.getpid)
    with pytest.raises(TryAgain):
        HINTS.ask(os._exit, 1)
    second = HINTS.ask(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(advisors, "THINKING_SECONDS", 0.1)
        with pytest.raises(TryAgain):
            HINTS.ask(time.sleep, 3600)
    assert len({first, second, HINTS.ask(os.getpid), os.getpid()}) == 4


def test_an_error_reaches_the_asker_and_costs_no_process():
    before = HINTS.ask(os.getpid)
    with pytest.raises(ValueError, match="seven"):
        HINTS.ask(int, "seven")
    assert HINTS.ask(os.getpid) == before


@pytest.mark.parametrize("niceness", [5, WHEN_IDLE])
def test_a_helper_runs_at_a_lower_priority(niceness):
    with closing(ChildProcess("test", niceness)) as child:
        assert child.call(partial(os.nice, 0), 60) == min(19, os.nice(0) + niceness)
        with pytest.raises(ChildLost):
            child.call(sys.exit, 60)


@pytest.mark.parametrize("leads", [True, False])
def test_giving_way_lowers_a_session_only_for_its_leader(leads):
    group = Path("/proc/self/autogroup")
    code = "import os; from game.service.child_process import lower_priority; lower_priority(7); "
    code += f"print(os.nice(0), flush=True); os.system('cat {group}')"
    command = [sys.executable, "-c", code]
    own, *session = subprocess.check_output(command, start_new_session=leads, text=True).split()
    assert int(own) == min(19, os.nice(0) + 7)
    # Not every kernel schedules by sessions.
    if group.exists():
        assert session[-1:] == (["7"] if leads else group.read_text().split()[-1:])
