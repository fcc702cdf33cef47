"""The settings for an OpenID Connect provider and for a mail server."""

import re
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from . import variables as env

URL, CLIENT_ID, SECRET = NEEDED = (
    "CALCULATION_OIDC_URL",
    "CALCULATION_OIDC_CLIENT_ID",
    "CALCULATION_OIDC_CLIENT_SECRET",
)
LOOPBACK = ("localhost", "127.0.0.1", "::1")
OUTBOX = "accounts.mail.outbox.OutboxBackend"
_SMTP = "django.core.mail.backends.smtp.EmailBackend"


def provider_settings(production: bool) -> dict[str, Any]:
    """allauth's `SOCIALACCOUNT_PROVIDERS`: one OpenID Connect provider, or none."""
    name = env.text("CALCULATION_OIDC_NAME")
    unset = [each for each in NEEDED if not env.text(each)]
    if len(unset) == len(NEEDED) and not name:
        return {}
    if unset:
        raise ImproperlyConfigured(f"OpenID Connect also needs {' and '.join(unset)} to be set.")
    address = env.url(URL).rstrip("/")
    parts = urlsplit(address)
    # TLS is what proves that an ID token came from the provider.
    may_be_plain = not production or parts.hostname in LOOPBACK
    if not parts.hostname or not (
        parts.scheme == "https" or (parts.scheme == "http" and may_be_plain)
    ):
        raise ImproperlyConfigured(
            f"{URL} must be the provider's address, beginning with https://."
        )
    app = {
        "provider_id": "oidc",
        "name": name or parts.hostname,
        "client_id": env.text(CLIENT_ID),
        # OAuth has the secret percent-encoded inside the header, which allauth leaves undone.
        "secret": quote(env.text(SECRET), safe=""),
        "settings": {
            "server_url": address,
            "oauth_pkce_enabled": True,
            # The standard's default for a client. allauth would prefer another.
            "token_auth_method": "client_secret_basic",
        },
    }
    return {"openid_connect": {"APP": app}}


def mail_settings(url: str) -> dict[str, Any]:
    """Django's `EMAIL_` settings for an `EMAIL_URL`."""
    scheme, separator, rest = url.partition("://")
    if not separator or (scheme := scheme.lower()) not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must begin with smtp://, smtp+tls:// or smtps://.")
    # django-environ reads smtps as STARTTLS. That is right only on the ports that offer it.
    if scheme == "smtps" and not re.search(r":(25|587|2525)(/|\?|$)", rest.rpartition("@")[2]):
        scheme = "smtp+ssl"
    found: dict[str, Any] = environ.Env.email_url_config(f"{scheme}://{rest}")
    if found["EMAIL_BACKEND"] == _SMTP:
        found["EMAIL_BACKEND"] = OUTBOX
    return found
