"""Each request is answered in its reader's language. accounts/languages.py says which that is."""

from typing import Any

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts import languages
from accounts.models import User

from .errors import server_error
from .middleware import Handler

MODERATORS_PAGES = "/admin/"
# These need no database. Their address names a language, if they have one.
WITHOUT_ACCOUNT = {"manifest", "service_worker", "shared_preview", "favicon", "robots"}


class LanguageMiddleware:
    """It stands outside the session, so that an error in that is worded for the browser."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(translation.get_language_from_request(request)):
            response = self.get_response(request)
            response.setdefault("Content-Language", languages.active())
        patch_vary_headers(response, ["Accept-Language"])
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.view_name
        if request.path.startswith(MODERATORS_PAGES):
            translation.activate(languages.english())
        elif route in WITHOUT_ACCOUNT:
            translation.activate(languages.supported(request.GET.get("language", "")))
        else:
            try:
                languages.activate_choice(request.user)
                _note_for_mail(request)
            except (DatabaseError, InterfaceError):
                return server_error(request)
        return None


def _note_for_mail(request: HttpRequest) -> None:
    """Only a request that writes anyway, and only a browser's."""
    if request.method != "POST" or "Accept-Language" not in request.headers:
        return
    player, language = request.user, languages.active()
    if player.is_authenticated and (player.last_language or languages.english()) != language:
        player.last_language = language
        User.objects.filter(pk=player.pk).update(last_language=language)
