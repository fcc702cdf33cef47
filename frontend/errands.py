"""A form that needs an account is put aside, and sent once its sender has signed up or in.

A form asks for this by a button of `account/errand_buttons.html`. It has passed the CSRF check by
the time that it is put aside, so no link and no other site can set an errand.
"""

import copy
import time
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.crypto import salted_hmac

from game.service.refusals import Refusal, SignInRequired

from .way_back import leading_to, open_page

BUTTON = "account_by"
ENTRANCES = {"signup": "account_signup", "login": "account_login"}
SESSION_KEY = "errand"
MARKED = "#errand-"
# Long enough to wait for a reset mail.
KEPT_SECONDS = 3600


class ErrandMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        page, _, mark = response.get("Location", "").partition(MARKED)
        if not mark or not request.user.is_authenticated:
            return response
        errand = request.session.pop(SESSION_KEY, None)
        if not errand or errand["mark"] != mark or time.time() > errand["until"]:
            return HttpResponseRedirect(page)
        return self.get_response(_sent_again(request, errand["path"], errand["fields"], page))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal) and (page := getattr(request, "errand_page", "")):
            messages.error(request, error.message)
            return HttpResponseRedirect(page)
        if isinstance(error, SignInRequired) and request.POST.get(BUTTON) in ENTRANCES:
            way_back = _put_aside(request, error.page or open_page(request))
            return HttpResponseRedirect(leading_to(ENTRANCES[request.POST[BUTTON]], way_back))
        return None


def _put_aside(request: HttpRequest, page: str) -> str:
    """Returns a way back that names the errand. A sign-in begun any other way leaves it undone."""
    fields = request.POST.urlencode()
    # The fields hold this page's CSRF token: nobody else can make the mark, and two presses agree.
    mark = salted_hmac(__name__, f"{request.path}?{fields}").hexdigest()[:16]
    request.session[SESSION_KEY] = {
        "mark": mark,
        "path": request.path_info,
        "fields": fields,
        "until": time.time() + KEPT_SECONDS,
    }
    return f"{page}{MARKED}{mark}"


def _sent_again(request: HttpRequest, path: str, fields: str, page: str) -> HttpRequest:
    again = copy.copy(request)
    again.method, again.path, again.path_info = "POST", path, path
    again.GET, again.POST = QueryDict(), QueryDict(fields)
    # The token among the fields was checked then, and signing in has replaced it since.
    vars(again).update(csrf_processing_done=True, errand_page=page)
    return again
