"""A real OpenID Connect provider on loopback, with the site registered as its client."""

from contextlib import contextmanager

import httpx
from oidc_provider_mock import run_server_in_thread

from config.env.services import provider_settings

CALLBACK = "/accounts/oidc/callback/"


class Provider:
    def __init__(self, port, http, site):
        self.url, self.http = f"http://localhost:{port}", http
        client = http.post(f"{self.url}/oauth2/clients", json={"redirect_uris": [site + CALLBACK]})
        self.environment = {
            "CALCULATION_OIDC_URL": self.url,
            "CALCULATION_OIDC_CLIENT_ID": client.json()["client_id"],
            "CALCULATION_OIDC_CLIENT_SECRET": client.json()["client_secret"],
            "CALCULATION_OIDC_NAME": "Club ID",
        }

    def configure(self, settings, monkeypatch, **changed):
        for name, value in (self.environment | changed).items():
            monkeypatch.setenv(name, value)
        settings.SOCIALACCOUNT_PROVIDERS = provider_settings(production=False)

    def add_user(self, subject, **claims):
        self.http.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def answer(self, tab, **choice):
        """Where the provider sends back a tab that is leaving for it."""
        address = tab.response["Refresh"].partition("url=")[2]
        return self.http.post(address, data=choice).headers["Location"]

    def sign_in(self, tab, subject, button="Continue with", **typed):
        return tab.open(self.answer(tab.press(button, **typed), sub=subject))


@contextmanager
def running_provider(monkeypatch, site="http://testserver"):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with run_server_in_thread(require_client_registration=True) as server, httpx.Client() as http:
        yield Provider(server.server_port, http, site)
