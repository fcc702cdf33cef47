import asyncio

import pytest
from django.test import Client

from config.http.proxies import behind_proxies

SETTING = "CALCULATION_TRUSTED_PROXIES"


@pytest.mark.parametrize(
    ("trusted", "forwarded", "believed"),
    [
        (["*"], ["192.0.2.1, 192.0.2.7"], "192.0.2.7"),
        (["*"], ["192.0.2.1", "192.0.2.7"], "192.0.2.7"),
        (["*"], [], "127.0.0.1"),
        (["127.0.0.0/8"], ["192.0.2.1, 192.0.2.7, 127.0.0.2"], "192.0.2.7"),
        (["127.0.0.2"], ["192.0.2.1"], "127.0.0.1"),
        ([], ["192.0.2.1"], "127.0.0.1"),
    ],
)
def test_a_client_cannot_choose_its_address(trusted, forwarded, believed):
    seen = []

    async def application(scope, receive, send):
        seen.append(scope["client"][0])

    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    scope = {"type": "http", "client": ("127.0.0.1", 1), "headers": headers}
    asyncio.run(behind_proxies(application, trusted)(scope, None, None))
    assert seen == [believed]


@pytest.mark.parametrize("path", ["/accounts/login/", "/api/v1/games"])
def test_a_form_through_an_untrusted_tls_proxy_names_the_setting(db, path):
    def post(origin, **options):
        headers = {"Origin": origin, "Host": "localhost"}
        return Client(enforce_csrf_checks=True).post(path, headers=headers, **options)

    refused = post("https://localhost")
    assert (refused.status_code, SETTING in refused.text) == (403, True)
    assert SETTING not in post("https://localhost", secure=True).text
    assert SETTING not in post("https://elsewhere.test").text


def test_plain_http_is_still_sent_to_https(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/", headers={"X-Forwarded-Proto": "http"}).status_code == 301
