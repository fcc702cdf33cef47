"""A visitor who presses "Sign up to join" joins on the way back from signing up or in.

The press has passed the CSRF check, and only the browser that made it is given the token. So no
link or other site can set an action off, and a sign-in begun another way leaves it undone.
"""

import time

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.utils.crypto import salted_hmac

from game.service.refusals import Refusal

from ...next_page import url_with_next

# The values of the buttons in account/sign_in_buttons.html.
ROUTES = {"signup": "account_signup", "login": "account_login"}
SESSION_KEY = "pending_action"
# Long enough to wait for a reset mail.
KEPT_SECONDS = 3600


def redirect_to_sign_in(request: HttpRequest, page: str) -> HttpResponse:
    """Only the form's address is kept, so an action that waits can have no fields."""
    if not (route := ROUTES.get(request.POST.get("account_by", ""))):
        return redirect_to_login(page)
    # The fields hold this page's CSRF token: nobody else can make this one, and two presses agree.
    token = salted_hmac(__name__, f"{request.path}?{request.POST.urlencode()}").hexdigest()
    request.session[SESSION_KEY] = token, request.path_info, time.time() + KEPT_SECONDS
    afterwards = reverse("pending_action", args=[token], query={"next": page})
    return redirect(url_with_next(route, afterwards))


def carry_out(request: HttpRequest, token: str) -> HttpResponse:
    page = get_next_redirect_url(request) or "home"
    expected, path, until = request.session.get(SESSION_KEY, ("", "", 0))
    if not request.user.is_authenticated or token != expected or time.time() > until:
        return redirect(page)
    del request.session[SESSION_KEY]
    view, args, kwargs = resolve(path)
    request.method, request.POST = "POST", request.GET
    try:
        return view(request, *args, **kwargs)  # type: ignore[no-any-return]
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(page)
