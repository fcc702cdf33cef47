import pytest
from bs4 import BeautifulSoup

from accounts.models import User
from game.models import Game
from tests.support.accounts import exported
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_deal, start

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def marking_at(client, path):
    return (
        BeautifulSoup(client.get(path).text, "html.parser").select_one("#board").get("data-marking")
    )


def test_the_table_keeps_the_marks_until_the_account_chooses_otherwise(ann, bob):
    table = start(ann, make_deal()).get_absolute_url()
    assert marking_at(signed_in(ann), table) == "chips"
    assert signed_in(ann).post("/marking/", {"marking": "none"}).status_code == 204
    assert marking_at(signed_in(ann), table) == "none"
    assert exported(User.objects.get(pk=ann.pk))["account"]["marking"] == "none"
    assert User.objects.get(pk=bob.pk).marking == "chips"


def test_a_puzzle_needs_its_marks_so_a_bare_table_marks_by_hand_there(client):
    assert marking_at(client, "/puzzles/") == "chips"
    client.post("/marking/", {"marking": "none"})
    assert marking_at(client, "/puzzles/") == "hand"


def test_a_guests_choice_goes_with_them_at_sign_up(client):
    make_deal()
    client.post("/marking/", {"marking": "hand"})
    client.post("/games/new/", {"mode": "practice"})
    table = Game.objects.get().get_absolute_url()
    assert marking_at(client, table) == "hand"
    passwords = dict.fromkeys(["password1", "password2"], PASSWORD)
    client.post("/accounts/signup/", {"username": "cleo", **passwords})
    assert (User.objects.get().marking, marking_at(client, table)) == ("hand", "hand")


@pytest.mark.parametrize("sent", [{}, {"marking": "pencil"}])
def test_an_unknown_choice_is_refused_and_changes_nothing(ann, sent):
    answer = signed_in(ann).post("/marking/", sent)
    assert (answer.status_code, "chips, hand, none" in answer.text) == (400, True)
    assert User.objects.get(pk=ann.pk).marking == "chips"
