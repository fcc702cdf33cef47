from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from . import names
from .forms import clean_free_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "incorrect_password": "That is not your password."
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return clean_free_name(username)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth adds the Host header, port included, so a guesser could vary it for fresh tries.
        return names.fold(credentials.get("email") or credentials.get("username") or "")
