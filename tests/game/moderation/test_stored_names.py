import pytest
import time_machine
from django.utils import timezone

from accounts import offensive
from accounts.models import User
from config import tasks
from game.moderation import cases, stored_names
from game.moderation.models import Case
from game.service import queues
from leaderboard.leagues import owning
from tests.support.clients import signed_in
from tests.support.moderation import QUEUE, settle
from tests.support.tournaments import make_tournament

pytestmark = pytest.mark.usefixtures("db")

RUDE = "shit head"


@pytest.fixture
def night(requested_tasks, monkeypatch):
    monkeypatch.setattr(stored_names, "NAMES_A_BATCH", 2)

    def run():
        requested_tasks.clear()
        tasks.purge()
        while (queues.CHECK_NAMES,) in requested_tasks:
            requested_tasks.clear()
            tasks.check_names()

    return run


def test_each_stored_name_that_fails_gets_one_case_and_nobody_is_locked_out(night, ann, moderator):
    *_, rude = (User.objects.create(username=name) for name in ("Hancock", "Scunthorpe", RUDE))
    for name in ("Ours", "Theirs", RUDE):
        owning.create(ann, name)
    make_tournament(ann, name=RUDE)
    night()
    with time_machine.travel(timezone.now() + stored_names.REPEAT_AFTER):
        night()
    assert [(case.about, case.name) for case in Case.objects.order_by("pk")] == [
        (about, RUDE) for about in ("player", "league", "tournament")
    ]
    assert moderator.get(QUEUE).text.count("fails the check for offensive words") == 3
    assert signed_in(rude).get("/accounts/").status_code == 200


def test_names_are_checked_again_only_when_the_list_changes(night, ann, monkeypatch):
    night()
    monkeypatch.setattr(offensive, "is_offensive", lambda name: name == "ann")
    night()
    assert not Case.objects.exists()
    monkeypatch.setattr(offensive, "version", lambda: "another")
    night()
    assert Case.objects.get().player == ann


def test_an_accepted_name_is_never_raised_again(night, moderator):
    User.objects.create(username=RUDE)
    night()
    assert "Accepted the name." in settle(moderator, "clear")
    with time_machine.travel(timezone.now() + cases.KEPT_DAYS * stored_names.REPEAT_AFTER):
        night()
    assert not Case.objects.waiting().exists()
