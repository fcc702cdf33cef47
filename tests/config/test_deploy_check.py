import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.checks import public_site
from config.env import site_details

COMPLETE = {
    "CALCULATION_PRODUCTION": "1",
    "SECRET_KEY": "0123456789abcdef" * 4,
    "ALLOWED_HOSTS": "example.org",
    "CALCULATION_SITE_URL": "https://example.org",
    "CALCULATION_CONTACT": "help@example.org",
    "EMAIL_URL": "smtp://127.0.0.1",
    "CALCULATION_TRUSTED_PROXIES": "127.0.0.1",
}


@pytest.mark.quick
def test_a_complete_site_passes_every_check(embedded):
    embedded.environment |= COMPLETE
    checked = embedded.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, b"")


def test_a_new_site_is_told_which_variables_to_set_and_still_starts(embedded):
    checked = embedded.run("check", "--deploy")
    assert checked.returncode == 1
    assert re.findall(r"HINT: Set (\w+)", checked.stderr.decode()) == [
        "CALCULATION_SITE_URL",
        "CALCULATION_CONTACT",
        "CALCULATION_HTTPS",
        "EMAIL_URL",
        "CALCULATION_TRUSTED_PROXIES",
    ]
    assert b"security." not in checked.stderr
    assert embedded.run("check").returncode == 0


@pytest.mark.parametrize(
    ("setting", "value", "variable"),
    [
        ("SITE_URL", "http://example.org", "CALCULATION_SITE_URL"),
        ("CONTACT", "", "CALCULATION_CONTACT"),
        ("SENDS_MAIL", False, "EMAIL_URL"),
        ("DEFAULT_FROM_EMAIL", "Club <calculation@localhost>", "DEFAULT_FROM_EMAIL"),
        ("TRUSTED_PROXIES", [], "CALCULATION_TRUSTED_PROXIES"),
        ("HTTPS", False, "CALCULATION_HTTPS"),
        ("ALLOWED_HOSTS", ["https://example.org"], "ALLOWED_HOSTS"),
    ],
)
def test_each_lack_is_named_alone(settings, setting, value, variable):
    settings.SITE_URL, settings.TRUSTED_PROXIES = "https://example.org", ["*"]
    settings.CONTACT = settings.DEFAULT_FROM_EMAIL = "help@example.org"
    settings.SENDS_MAIL = settings.HTTPS = True
    setattr(settings, setting, value)
    [lack] = public_site()
    assert variable in lack.hint


@pytest.mark.parametrize("name", ["a\nb", "a\u2028b", "a\tb", "a\udcffb", "x" * 41])
def test_a_name_is_one_short_line(monkeypatch, name):
    monkeypatch.setenv("NAME", name)
    with pytest.raises(ImproperlyConfigured, match="NAME must be one line of at most 40"):
        site_details.line("NAME", 40)


@pytest.mark.parametrize(
    "contact", ["help", "http://example.org", "javascript:go()", "https://", "me@localhost"]
)
def test_a_bad_contact_stops_the_start(monkeypatch, contact):
    monkeypatch.setenv("CONTACT", contact)
    with pytest.raises(ImproperlyConfigured, match="CONTACT must be a mail address"):
        site_details.contact("CONTACT")


@pytest.mark.parametrize("contact", ["", "mailto:a+b@example.org", "https://example.org/@club?a=b"])
def test_a_contact_is_a_mailbox_or_a_page(monkeypatch, contact):
    monkeypatch.setenv("CONTACT", contact)
    assert site_details.contact("CONTACT") == contact.removeprefix("mailto:")
