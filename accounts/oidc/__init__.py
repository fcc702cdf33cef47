"""Signing in through the operator's OpenID Connect provider."""

from django.conf import settings

# As in config/env/services.py. allauth stores it with each identity.
PROVIDER_ID = "oidc"


def provider_name() -> str:
    """What the buttons call the provider. Empty where there is none."""
    provider = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect")
    return str(provider["APP"]["name"]) if provider else ""
