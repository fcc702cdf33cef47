"""Which language a reader gets: their choice, else their browser's, else English."""

import json
import re

import httpx
import pytest
from django.template import engines
from django.test import Client
from django.utils import translation

from accounts.models import User
from accounts.tokens import bearers
from tests.support import pseudo
from tests.support.clients import program, signed_in
from tests.support.factories import make_deal, make_user, start

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NO_GAME = "/api/v1/games/0000000000000000"


def browser(languages):
    return Client(headers={"Accept-Language": languages})


def language_of(response):
    return re.search(r'<html lang="([^"]+)"', response.text)[1]


def choose(client, language, **more):
    return client.post("/language/", {"language": language}, **more)


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "en"),
        ("de", "de"),
        ("es-MX,es;q=0.9", "es"),
        ("sw, fr-CA;q=0.8, en;q=0.5", "fr"),
        ("en-US,en;q=0.9,ru;q=0.8", "en"),
        ("ru;q=0.2, ja;q=0.9", "ja"),
        ("sw", "en"),
        ("*", "en"),
        (";;;=,\xff", "en"),
    ],
)
def test_a_guest_reads_the_browsers_language_at_the_same_address(accepted, language):
    response = browser(accepted).get("/about/")
    assert (response.status_code, language_of(response)) == (200, language)
    assert "Accept-Language" in response["Vary"]
    assert response["Content-Language"].startswith(language)


def test_a_guests_choice_beats_the_browser_and_stores_nothing_on_the_server():
    client = browser("de")
    answer = choose(client, "ja", headers={"Referer": "http://testserver/levels/?page=2"})
    assert answer["Location"] == "http://testserver/levels/?page=2"
    assert language_of(client.get("/about/")) == "ja"
    assert "sessionid" not in client.cookies
    choose(client, "en")
    assert language_of(client.get("/about/")) == "en"


@pytest.mark.parametrize("page", ["https://elsewhere.example/", "//elsewhere.example/", ""])
def test_choosing_leads_to_no_other_site(client, page):
    assert client.post("/language/", {"language": "de", "next": page})["Location"] == "/"
    assert choose(client, "de", headers={"Referer": page})["Location"] == "/"


@pytest.mark.parametrize("language", ["", "sw", "../de", "de\0", "x" * 5000])
def test_a_language_that_the_site_lacks_is_refused(client, language):
    answer = choose(client, language)
    assert answer.status_code == 400
    assert "Choose one of these languages: en-gb, de" in answer.text
    assert "language" not in client.cookies


def test_an_accounts_choice_follows_it_to_other_browsers_and_programs(ann):
    english = program(token := bearers.issue(ann, "Mine")).get(NO_GAME).json()
    choose(signed_in(ann), "ru")
    elsewhere = browser("de")
    elsewhere.force_login(ann)
    assert language_of(elsewhere.get("/about/")) == "ru"
    assert language_of(missing := elsewhere.get("/no-such-page/")) == "ru"
    assert "There is nothing" not in missing.text
    for russian in (elsewhere.get(NO_GAME).json(), program(token).get(NO_GAME).json()):
        assert russian["code"] == english["code"]
        assert re.search("[а-я]", russian["message"])  # noqa: RUF001


def test_a_chosen_language_that_the_site_has_lost_gives_way_to_the_browsers(ann):
    User.objects.update(language="sw")
    client = browser("fr")
    client.force_login(ann)
    assert language_of(client.get("/about/")) == "fr"


def test_playing_notes_the_language_for_mail_without_choosing_it(ann):
    make_deal()
    client = browser("de")
    client.force_login(ann)
    client.get("/about/")
    assert User.objects.get().last_language == ""
    client.post("/games/new/", {"mode": "practice"})
    assert User.objects.values_list("language", "last_language").get() == ("", "de")
    assert language_of(client.get("/about/", headers={"Accept-Language": "es"})) == "es"


def test_moderators_pages_stay_english():
    client = signed_in(make_user("mod", is_staff=True, is_superuser=True, language="de"))
    page = client.get("/admin/", headers={"Accept-Language": "de"}, follow=True)
    assert (language_of(page), "Log out" in page.text) == ("en-gb", True)


def test_the_manifest_and_the_offline_page_follow_their_address_alone(client):
    manifest = re.search(r'rel="manifest" href="([^"]+)"', browser("ja").get("/about/").text)[1]
    described = {json.loads(each.get(manifest).text)["lang"] for each in (client, browser("de"))}
    assert described == {"ja"}
    workers = {each: browser("ja").get(f"/sw.js?language={each}").text for each in ("de", "en")}
    assert all(f'<html lang=\\"{each}\\"' in script for each, script in workers.items())


def test_a_page_carries_only_the_messages_of_its_own_scripts_and_language(ann):
    table = start(ann, make_deal()).get_absolute_url()

    def messages(address, language):
        page = signed_in(ann).get(address, headers={"Accept-Language": language}).text
        blocks = re.findall(r"<script[^>]* data-messages>(.*?)</script>", page)
        return {key: text for block in blocks for key, text in json.loads(block).items()}

    assert messages(table, "en") == {}
    assert messages(table, "de")["Cancel"] == "Abbrechen"
    assert messages(table, "es")["Cancel"] == "Cancelar"
    assert 0 < len(messages("/about/", "de")) < len(messages(table, "de")) / 5


def test_what_is_rendered_once_is_kept_by_language_and_value_and_sees_nothing_else():
    source = '{% once n=n %}{% translate "Language" %} {{ n }}{{ name }}{% endonce %}'
    template, rendered = engines["django"].from_string(source), []
    for language, n in (("de", 1), ("fr", 1), ("de", 2), ("de", 1)):
        with translation.override(language):
            rendered.append(template.render({"n": n, "name": "ann"}))
    assert rendered == ["Sprache 1", "Langue 1", "Sprache 2", "Sprache 1"]


def test_a_refusal_before_any_middleware_is_in_the_browsers_language(site):
    headers = {"Accept-Language": "ru"}
    answer = httpx.post(
        f"{site}/api/v1/games", content=b"x" * 70_000, headers=headers, trust_env=False
    )
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert pseudo.english_in(answer.json()["message"]) == []
