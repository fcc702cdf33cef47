import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from django.test import Client

from accounts import forms, names
from accounts.models import User
from game.models import Game
from solver_tasks.players import HOUSE_PLAYERS
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, finish, make_deal, make_user

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
SINHALA = "\u0dc1\u0dca\u200d\u0dbb\u0dd3"


def sign_up(name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/signup/", form)


def reason_for(response):
    assert response.status_code == 200
    return response.context["form"].errors["username"][0]


def signs_in(name):
    response = Client().post("/accounts/login/", {"login": name, "password": PASSWORD})
    return response.status_code == 302


@pytest.mark.parametrize(
    "name", ["खिलाड़ी", "น้ำผึ้ง", "لاعب", "玩家", "선수", "ကျော်", "Игрок 7", "l'as", PERSIAN, SINHALA]
)
def test_a_name_in_any_script_signs_up_and_signs_in(db, name):
    assert sign_up(name).status_code == 302
    assert User.objects.get().username == unicodedata.normalize("NFC", name)
    assert signs_in(unicodedata.normalize("NFD", name.upper()))


def test_a_look_alike_does_not_sign_in(ann):
    assert not signs_in("\u0430nn")


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("player", "player", "That name is taken."),
        ("player", "PLAYER", "case"),
        ("straße", "STRASSE", "case"),
        ("παίκτης", "ΠΑΊΚΤΗΣ", "case"),
        ("ilk", "\u0130lk", "case"),
        ("café", "cafe\u0301", "That name is taken."),
        ("player", "\uff50layer", "letter form"),
        (PERSIAN, PERSIAN.replace("\u200c", ""), "letter form"),
        ("player", "pl\u0430yer", "look alike"),
        ("player", "pIayer", "look alike"),
        ("player", "P1AYER", "look alike"),
        ("solo", "s0lo", "look alike"),
        ("modern", "rnodem", "look alike"),
        ("hot", "\u041d\u041e\u0422", "look alike"),
        ("nova", "no\u03bda", "look alike"),
        ("nova", "\u039dova", "look alike"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc", "look alike"),
    ],
)
def test_a_name_too_like_another_is_refused_by_the_form_and_the_database(db, first, second, reason):
    make_user(first)
    assert reason in reason_for(sign_up(second))
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=second)])


def test_ordinary_distinct_names_stay_free(db):
    numbered = [f"player{number}" for number in (1, 2, 10, 11)]
    for name in [*numbered, "nan", "van", "resume", "résumé", "a_b", "ab", "कल", "काल", "botany"]:
        assert sign_up(name).status_code == 302, name


def test_every_cased_letter_has_one_skeleton_in_both_cases():
    letters = [each for each in map(chr, range(sys.maxunicode)) if each.swapcase() != each]
    assert [c for c in letters if names.skeleton(c) != names.skeleton(c.swapcase())] == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a\u200bb", "invisible"),
        ("a\u200cb", "invisible"),
        ("a\u200db", "invisible"),
        ("ab\ufe0f", "invisible"),
        ("\u3164", "invisible"),
        ("a\u202eb", "direction"),
        ("a\u2067b", "direction"),
        ("a\nb", "control"),
        ("a\x00b", "Null"),
        ("a\ue000", "no agreed look"),
        ("\u0301a", "accents"),
        ("x\u0301\u0301", "accents"),
        ("<b>", "cannot contain"),
        ("...", "a letter or a digit"),
        ("x" * 25, "at most 24"),
        ("Admin", "reserved"),
        ("ADMlN", "reserved"),
        ("gu\u0435st", "reserved"),
        ("rookie_bot", "reserved"),
        ("Club.B0t", "reserved"),
        ("MasterBot", "reserved"),
    ],
)
def test_an_unfit_name_is_refused_with_the_reason(ann, name, reason):
    assert reason in reason_for(sign_up(name))
    assert reason in reason_for(signed_in(ann).post("/accounts/name/", {"username": name}))


def test_every_house_player_is_reserved():
    assert all(names.is_reserved(bot.name) for bot in HOUSE_PLAYERS)


def test_display_text_keeps_emoji_and_markup_but_no_stray_joiner():
    text = "<b> \u2764\ufe0f \U0001f469\u200d\U0001f467"
    assert names.clean_display_text(f" {text}\u00a0 ") == text
    with pytest.raises(ValidationError):
        names.clean_display_text("\u2764\u200d")


def test_renaming_keeps_games_and_session_and_frees_the_old_name(ann):
    game, client = finish(ann, make_deal()), signed_in(ann)
    for name in ("ANN", "renamed"):
        assert client.post("/accounts/name/", {"username": name}).status_code == 302
    assert Game.objects.get(pk=game.pk).player_name == "renamed"
    assert "renamed" in client.get("/accounts/").text
    assert signs_in("Renamed")
    assert sign_up("ann").status_code == 302


@pytest.mark.parametrize("renaming", [False, True])
def test_of_two_who_claim_alike_names_at_once_one_is_told(transactional_db, monkeypatch, renaming):
    both_checked, check = threading.Barrier(2, timeout=60), forms.clean_free_name
    clients = [signed_in(make_user(name)) for name in ("first", "second")]

    def check_then_wait(*arguments):
        name = check(*arguments)
        both_checked.wait()
        return name

    def claim(client, name):
        try:
            return client.post("/accounts/name/", {"username": name}) if renaming else sign_up(name)
        finally:
            connection.close()

    monkeypatch.setattr(forms, "clean_free_name", check_then_wait)
    monkeypatch.setattr("accounts.adapter.clean_free_name", check_then_wait)
    with ThreadPoolExecutor(2) as threads:
        responses = list(threads.map(claim, clients, ["solo", "s0lo"]))
    assert sorted(response.status_code for response in responses) == [200, 302]
    assert any(str(forms.JUST_TAKEN) in response.text for response in responses)


def test_allauths_own_check_refuses_a_reserved_name(db):
    with pytest.raises(ValidationError, match="reserved"):
        get_adapter().clean_username("admin")
