"""An account's tokens. A new one's secret reaches the page in a cookie, which is then dropped.

Drawing it in the answer to the form would let a reload make a second token, and the session would
put it into the database.
"""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import reauthentication
from accounts.tokens import bearers
from accounts.tokens.forms import TokenForm

from ..parameters import account
from .reauthenticate import redirect_to_reauthenticate

SECRET_COOKIE = f"{settings.COOKIE_PREFIX}new_token"
SECRET_COOKIE_SECONDS = 60


def tokens(request: HttpRequest) -> HttpResponse:
    player = account(request)
    # A token outlasts the session, so finding a browser signed in must not be enough.
    may_make = reauthentication.is_fresh(request)
    if request.method == "POST" and not may_make:
        return redirect_to_reauthenticate(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _hand_over(request, bearers.issue(player, form.cleaned_data["name"]))
        except ValidationError as error:
            form.add_error(None, error)
    own, secret = list(player.tokens.order_by("-pk")), request.COOKIES.get(SECRET_COOKIE, "")
    is_own = bearers.digest_of(secret) in {token.digest for token in own}
    context = {
        "form": form,
        "tokens": own,
        "secret": secret if is_own else "",
        "may_make": may_make,
    }
    response = render(request, "account/tokens.html", context)
    if secret:
        response.delete_cookie(SECRET_COOKIE, request.path)
    return response


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    account(request).tokens.filter(pk=token_id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("account_tokens")


def _hand_over(request: HttpRequest, secret: str) -> HttpResponse:
    response = redirect("account_tokens")
    response.set_cookie(
        SECRET_COOKIE,
        secret,
        max_age=SECRET_COOKIE_SECONDS,
        path=request.path,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Strict",
    )
    return response
