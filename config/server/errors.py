"""Every error as JSON under /api/ and as a designed page elsewhere."""

import logging
import sys
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from frontend.way_back import open_page
from game.realtime.database import discard_dead_connections
from game.service import metrics
from game.service.refusals import Refusal, SignInRequired
from game.service.threads import DatabaseThreads, unavailable

from .middleware import Handler
from .stale_forms import back_to_form

logger = logging.getLogger(__name__)


def error_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    try:
        return _error(request.path, refusal, request)
    except Exception as error:
        # The page's header asks the database who is signed in.
        if response := _from_the_database(request, error):
            return response
        raise


def bare_error(path: str, refusal: Refusal) -> HttpResponse:
    """Rendered without the request, whose host or database may be the very fault."""
    return _error(path, refusal, None)


class RefusalMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response.get("Allow", "")
            message = f"This address takes {allowed}, not {request.method}."
            response = error_response(request, Refusal("wrong_method", message, 405))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInRequired):
            return redirect_to_login(error.page or open_page(request))
        if isinstance(error, Refusal):
            return error_response(request, error)
        return _from_the_database(request, error)


def refuse_garbled_session(get_response: Handler) -> Handler:
    """Before anything looks the session up, which any middleware may."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" not in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            return get_response(request)
        response = _holds_nul(request)
        response.delete_cookie(settings.SESSION_COOKIE_NAME)
        return response

    return middleware


def database_fault(request: HttpRequest, error: BaseException) -> HttpResponse:
    logger.warning("The database failed a request: %s", error)
    discard_dead_connections()
    DatabaseThreads.note_fault(error)
    return bare_error(request.path, unavailable())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This form has expired, or cookies are off. Go back, reload the page and try again."
    return back_to_form(request, reason) or error_response(request, Refusal("csrf", message, 403))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if response := _from_the_database(request, exception):
        return response
    message = "The request is malformed, too large, or for a host that is not in ALLOWED_HOSTS."
    return bare_error(request.path, Refusal("bad_request", message, 400))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, Refusal("forbidden", "This is not open to you.", 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, Refusal("not_found", "There is nothing at this address.", 404))


def server_error(request: HttpRequest) -> HttpResponse:
    if response := _from_the_database(request, sys.exception()):
        return response
    message = "Something went wrong on our side. Every move that was confirmed is safe."
    return bare_error(request.path, Refusal("server_error", message, 500))


def _from_the_database(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """It may lie behind another error: Django calls a session it cannot save a bad request."""
    while error:
        if isinstance(error, InterfaceError | OperationalError):
            return database_fault(request, error)
        # PostgreSQL can neither store one nor look one up.
        if isinstance(error, DataError) and "NUL (0x00)" in str(error):
            return _holds_nul(request)
        error = error.__context__
    return None


def _holds_nul(request: HttpRequest) -> HttpResponse:
    message = "The address, a cookie or a field holds a NUL character."
    return bare_error(request.path, Refusal("bad_request", message, 400))


def _error(path: str, refusal: Refusal, request: HttpRequest | None) -> HttpResponse:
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
