"""Forms that are sent twice, or from a page that has gone stale. js/common/forms.js helps.

A request without a rendered form's key, such as a program's, is left alone.
"""

import time
from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from frontend.templatetags.components import FORM_KEY
from game.service.refusals import Refusal, TryAgain
from game.service.threads import release_turn

from .errors import error_response, render_error
from .middleware import Handler

# Where a repeat would make a second game, room, link or mail, or be refused because of the first.
ONCE_UNDER = ("/accounts/", "/admin/", "/leagues/")
ONCE = {"new_game", "fork", "fork_solution", "go_back", "races", "new_tournament"}
ONCE |= {"cancel_tournament", "leave_tournament"}

ANSWER_KEPT_SECONDS = 120
# After this, the process that took the first submission is taken to have died.
CLAIM_SECONDS = 30
PATIENCE_SECONDS = 10.0
POLL_SECONDS = 0.03
# Django's reason when the origin and the cookie are in order. Reloading mends no other.
OUTDATED_TOKEN = "CSRF token from POST incorrect."


def act_once(get_response: Handler) -> Handler:
    """A repeat gets the first answer, if that was a redirect: so a form says that it has acted.

    It stands outside the session and CSRF middleware, whose cookies are part of an answer.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _must_act_once(request):
            return get_response(request)
        key, give_up_at = _key(request, request.COOKIES), time.monotonic() + PATIENCE_SECONDS
        while not cache.add(key, "under way", CLAIM_SECONDS):
            if isinstance(answer := cache.get(key), HttpResponse):
                return answer
            if time.monotonic() > give_up_at or not release_turn():
                message = _("Your first press is still being dealt with. Reload in a moment.")
                return render_error(request.path, TryAgain("under_way", message))
            time.sleep(POLL_SECONDS)

        response = get_response(request)
        if "Location" in response:
            # Signing in changes the cookies, and the repeat may carry the old or the new.
            given = {name: cookie.value for name, cookie in response.cookies.items()}
            keys = key, _key(request, request.COOKIES | given)
            cache.set_many(dict.fromkeys(keys, response), ANSWER_KEPT_SECONDS)
        else:
            cache.delete(key)
        return response

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF secret, so a form in another tab is opened again."""
    page = request.headers.get("Referer", "")
    is_stale = reason == OUTDATED_TOKEN and FORM_KEY in request.POST
    if is_stale and url_has_allowed_host_and_scheme(page, request.get_host()):
        messages.info(request, _("You signed in after that page was opened. Please try again."))
        # The fragment has the page put back what was typed.
        return HttpResponseRedirect(urlsplit(page)._replace(fragment="send-again").geturl())
    message = _(
        "This form has expired, or cookies are off. Go back, reload the page and try again."
    )
    return error_response(request, Refusal("csrf", message, 403))


def _must_act_once(request: HttpRequest) -> bool:
    if request.content_type != "application/x-www-form-urlencoded" or FORM_KEY not in request.POST:
        return False
    route = is_valid_path(request.path_info)
    return request.path_info.startswith(ONCE_UNDER) or bool(route and route.url_name in ONCE)


def _key(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """The sender is part of it, or another site could hand a visitor someone else's sign-in."""
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    sent = (request.get_full_path(), request.body, [cookies.get(name, "") for name in names])
    return f"form:{salted_hmac(__name__, repr(sent), algorithm='sha256').hexdigest()}"
