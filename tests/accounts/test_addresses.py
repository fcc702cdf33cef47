import re

import pytest
from allauth.account.models import EmailAddress

from accounts import addresses, export
from accounts.models import User
from tests.support.accounts import NEW_PASSWORD, NEW_TWICE, Tab, ask_for_reset, link_in
from tests.support.factories import make_user

pytestmark = pytest.mark.usefixtures("db")

OLD, NEW = "old@example.org", "new@example.org"


def signed_up(name, address):
    return Tab("/accounts/signup/").sign_up(name, email=address).open("/accounts/email/")


def confirmed(name, address, mailoutbox):
    tab = signed_up(name, address).press("Send me a link")
    return tab.open(link_in(mailoutbox.pop())).press("Yes, confirm it")


def resets_at(address, mailoutbox):
    mailoutbox.clear()
    ask_for_reset(address)
    return [mail.body.split(",")[0].removeprefix("Hello ") for mail in mailoutbox]


@pytest.mark.parametrize("was_confirmed", [False, True])
def test_the_one_address_is_stored_shown_exported_and_reset(mailoutbox, was_confirmed):
    tab = confirmed("ann", OLD, mailoutbox) if was_confirmed else signed_up("ann", OLD)
    tab.press("Save address", email="New@Example.org")
    assert "Not confirmed yet" in tab.text
    assert [mail.to for mail in mailoutbox] == [[NEW]]
    assert list(EmailAddress.objects.values_list("email", "primary")) == [(NEW, True)]
    assert NEW in tab.open("/accounts/").text
    assert export.account(User.objects.get())["email"] == NEW
    assert (resets_at(OLD, mailoutbox), resets_at(NEW, mailoutbox)) == ([], ["ann"])


def test_saving_the_same_address_keeps_it_confirmed_and_removing_it_ends_resets(mailoutbox):
    tab = confirmed("ann", OLD, mailoutbox).press("Save address", email=OLD)
    assert "It is confirmed already." in tab.text
    assert OLD in tab.press("Remove", email=NEW).text
    assert OLD not in tab.press("Remove").text
    assert resets_at(OLD, mailoutbox) == []


def test_a_link_for_a_replaced_address_confirms_nothing(mailoutbox):
    tab = signed_up("ann", OLD).press("Send me a link").press("Save address", email=NEW)
    assert "no longer works" in tab.open(link_in(mailoutbox[0])).text


def test_the_page_says_what_became_of_each_mail(mailoutbox, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    tab = signed_up("ann", OLD)
    assert "is on its way" in tab.press("Save address", email=NEW).text
    assert "sent a moment ago" in tab.press("Send me a link").text
    for number in range(10):
        tab.client.force_login(make_user(f"pest {number}"))
        tab.open("/accounts/email/").press("Save address", email=NEW)
    assert "No link was sent" in tab.text
    assert len(mailoutbox) == 10

    settings.EMAIL_URL = ""
    assert "server&#x27;s console" in tab.press("Save address", email=OLD).text
    settings.PRODUCTION = True
    assert "sends no email, so it cannot be confirmed" in tab.press("Save address", email=NEW).text
    assert "Send me a link" not in tab.text
    assert len(mailoutbox) == 11


def test_a_taken_address_looks_like_a_free_one_on_every_form(mailoutbox):
    confirmed("owner", OLD, mailoutbox)

    def seen_with(address):
        def words(tab):
            text = re.sub(
                r'name="(csrfmiddlewaretoken|form_key)" value="\w+"|data-now="[^"]+"', "", tab.text
            )
            return tab.at, text.replace(address, "")

        pages = [words(ask_for_reset(address)), words(Tab().sign_in(address, "a guess"))]
        tab = signed_up("asker", address)
        pages.append(words(tab))
        tab.press("Remove")
        pages.append(words(tab.press("Save address", email=address)))
        User.objects.get(username="asker").delete()
        return pages

    assert seen_with(OLD) == seen_with(NEW)


def test_only_a_confirmed_address_is_exclusive(mailoutbox):
    ann, bob = signed_up("ann", OLD), signed_up("bob", OLD)
    assert resets_at(OLD, mailoutbox) == ["ann", "bob"]
    bob.press("Send me a link").open(link_in(mailoutbox.pop())).press("Yes, confirm it")
    assert resets_at(OLD, mailoutbox) == ["bob"]
    assert Tab().sign_in(OLD).user == "bob"
    assert "in use" in ann.press("Send me a link").open(link_in(mailoutbox.pop())).text


def test_a_crowd_at_one_address_costs_a_bounded_number_of_mails(mailoutbox):
    for number in range(addresses.MOST_SHARING + 2):
        make_user(f"player {number}", email=OLD)
    assert resets_at(OLD, mailoutbox) == [f"player {n}" for n in range(addresses.MOST_SHARING)]


def test_an_address_too_long_to_store_is_refused():
    long = f"{'a' * 60}@{'.'.join(['b' * 60] * 4)}.org"
    assert "at most 254" in Tab("/accounts/signup/").sign_up("ann", email=long).text
    assert "at most 254" in signed_up("ann", OLD).press("Save address", email=long).text


def test_an_address_signs_in_but_a_name_is_matched_first():
    make_user("ann", email="a@example.org")
    assert Tab().sign_in(" A@Example.ORG ").user == "ann"
    assert Tab().sign_in("a@example.org", "a guess").user == ""
    make_user("a@example.org")
    assert Tab().sign_in("a@example.org").user == "a@example.org"


def test_of_accounts_that_share_an_address_the_password_chooses():
    make_user("ann", email=OLD)
    User.objects.create_user("bob", OLD, NEW_PASSWORD)
    assert (Tab().sign_in(OLD).user, Tab().sign_in(OLD, NEW_PASSWORD).user) == ("ann", "bob")


@pytest.mark.parametrize(("guessed", "other"), [("ANN", OLD), (OLD.upper(), "ann")])
def test_a_lock_out_names_no_address_and_ends_with_a_reset(mailoutbox, guessed, other):
    make_user("ann", email=OLD)
    guesser = Tab()
    for _ in range(10):
        guesser.sign_in(guessed, "a guess")
    assert "Too many failed" in Tab().sign_in(guessed.lower()).text
    assert "Too many failed" not in Tab().sign_in(other, "a guess").text
    ask_for_reset(OLD)
    assert Tab(link_in(mailoutbox[0])).press("Save and sign in", **NEW_TWICE).user == "ann"
    assert Tab().sign_in(guessed, NEW_PASSWORD).user == "ann"
