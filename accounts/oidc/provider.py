"""What is taken from the provider's answer."""

import hashlib
import json
from typing import Any

from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.http import HttpRequest


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    def take_answer(self, request: HttpRequest) -> Any:
        return OAuth2CallbackView.adapter_view(self.get_oauth2_adapter(request))(request)

    def extract_uid(self, data: dict[str, Any]) -> str:
        """With the issuer, or after a change of provider its user 1 would get the old one's."""
        identity = self.extract_extra_data(data)
        return hashlib.sha256(json.dumps(list(identity.values())).encode()).hexdigest()

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str]:
        """allauth would store every claim: real name, picture and all."""
        token = data.get("id_token", {})
        if not token.get("sub") or token["sub"] != data["userinfo"].get("sub"):
            raise ProviderException("No ID token, or one for someone other than the profile.")
        return {"issuer": token["iss"], "subject": token["sub"]}

    def extract_common_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        """Suggestions for the sign-up form. A name is public, so it is never an address."""
        claims = data["userinfo"]
        offered = (claims.get("preferred_username"), claims.get("given_name"))
        name = next((each for each in offered if isinstance(each, str) and "@" not in each), "")
        return {"username": name, "email": claims.get("email")}
