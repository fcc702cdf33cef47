"""A private site shows a signed-out visitor only the way in. `JsonSocket` closes the sockets."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.next_page import current_page
from game.service.refusals import PrivateSite, Refusal

from .api import PersonalToken
from .errors import error_response

# By name, and not by Django's `login_not_required`, with which a library could open a route.
OPEN_ROUTES = {
    "about",
    "privacy",
    "robots",
    "language",
    "account_confirm_email",
    "account_inactive",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_signup",
    "invitation",
    "league_invitation",
    "oidc_start",
    "openid_connect_callback",
    "socialaccount_signup",
    # Tells an open table why it was turned away.
    "why_refused",
    # A mail program and a browser's own requests send no cookie.
    "stop_reminder",
    "manifest",
    "service_worker",
    "favicon",
}


class PrivateSiteMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not settings.PRIVATE or request.user.is_authenticated:
            return None
        if request.resolver_match and request.resolver_match.view_name in OPEN_ROUTES:
            return None
        if not request.path.startswith("/api/"):
            return redirect_to_login(current_page(request))
        try:
            return None if PersonalToken()(request) else error_response(request, PrivateSite())
        except Refusal as refusal:
            return error_response(request, refusal)
