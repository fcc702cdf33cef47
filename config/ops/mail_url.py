import re
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_SMTP = "django.core.mail.backends.smtp.EmailBackend"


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
        found["EMAIL_BACKEND"] = "config.server.mail.ThroughTheWorker"
    return found
