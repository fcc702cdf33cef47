"""Every error as JSON under /api/ and as a designed page elsewhere."""

import logging
import sys
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError, DataError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import languages
from accounts.models import User
from frontend.next_page import current_page
from frontend.views.account.pending_action import redirect_to_sign_in
from game.service import metrics
from game.service.refusals import Forbidden, NotFound, Refusal, SignInRequired
from game.service.threads import DatabaseThreads, unavailable

logger = logging.getLogger(__name__)


def error_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    try:
        if not request.resolver_match:
            languages.activate_choice(request.user)
        return render_error(request.path, refusal, request)
    except Exception as error:
        # The page's header asks the database who is signed in.
        if response := _from_the_database(request, error):
            return response
        raise


def render_error(path: str, refusal: Refusal, request: HttpRequest | None = None) -> HttpResponse:
    """Leave out a request whose host or database may be the very fault."""
    response: HttpResponse
    if path.startswith("/api/"):
        response = JsonResponse(refusal.to_json(), status=refusal.status)
    else:
        page = render_to_string("error.html", {"refusal": refusal}, request)
        response = HttpResponse(page, status=refusal.status)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(refusal.code).inc()
    return response


class ErrorMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response.get("Allow", "")
            # Translators: both gaps hold methods of HTTP, such as GET.
            message = _("This address takes {allowed}, not {method}.")
            message = message.format(allowed=allowed, method=request.method)
            response = error_response(request, Refusal("wrong_method", message, 405))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInRequired):
            return redirect_to_sign_in(request, error.page or current_page(request))
        if isinstance(error, Refusal):
            return error_response(request, error)
        if _account_is_gone(request, error):
            request.user = AnonymousUser()
            return error_response(
                request, Forbidden("account_deleted", _("This account is deleted."))
            )
        return _from_the_database(request, error)


class GarbledSessionMiddleware(MiddlewareMixin):
    """Before anything looks the session up, which any middleware may."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" not in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            return None
        response = _holds_nul(request)
        response.delete_cookie(settings.SESSION_COOKIE_NAME)
        return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if response := _from_the_database(request, exception):
        return response
    message = _("The request is malformed, too large, or for a host that is not in ALLOWED_HOSTS.")
    return render_error(request.path, Refusal("bad_request", message, 400))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, Refusal("forbidden", _("This is not open to you."), 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Lazy, since no view has been reached and the account's language is not active yet.
    return error_response(request, NotFound(gettext_lazy("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    if response := _from_the_database(request, sys.exception()):
        return response
    message = _("Something went wrong on our side. Every move that was confirmed is safe.")
    return render_error(request.path, Refusal("server_error", message, 500))


def _account_is_gone(request: HttpRequest, error: Exception) -> bool:
    """Any write can find it deleted from another tab since the request began."""
    if isinstance(error, OperationalError) or not isinstance(
        error, DatabaseError | User.DoesNotExist
    ):
        return False
    return request.user.is_authenticated and not User.objects.filter(pk=request.user.pk).exists()


def _from_the_database(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """It may lie behind another error: Django calls a session it cannot save a bad request."""
    while error:
        if isinstance(error, InterfaceError | OperationalError):
            logger.warning("The database failed a request: %s", error)
            connection.close()
            DatabaseThreads.note_fault(error)
            return render_error(request.path, unavailable())
        # PostgreSQL can neither store one nor look one up.
        if isinstance(error, DataError) and "NUL (0x00)" in str(error):
            return _holds_nul(request)
        error = error.__context__
    return None


def _holds_nul(request: HttpRequest) -> HttpResponse:
    message = _("The address, a cookie or a field holds a NUL character.")
    return render_error(request.path, Refusal("bad_request", message, 400))
