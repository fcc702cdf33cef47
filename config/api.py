from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.security import APIKeyCookie

import game.api
import leaderboard.api
from game.refusals import Refusal

from .errors import error_response


class SessionOrGuest(APIKeyCookie):
    """Lets everyone in, so that guests' requests get the CSRF check too."""

    param_name = "sessionid"

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


api = NinjaAPI(title="Calculation", version="1", urls_namespace="api", auth=SessionOrGuest())
api.add_router("", game.api.router)
api.add_router("", leaderboard.api.router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    return error_response(request, error)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return error_response(request, Refusal.of_fields(error.errors))


@api.exception_handler(HttpError)
def rejected(request: HttpRequest, error: HttpError) -> HttpResponse:
    if error.status_code == 403:
        message = "Send the csrftoken cookie's value in the X-CSRFToken header."
        return error_response(request, Refusal("csrf", message, 403))
    message = "The body is not JSON, or is too large." if error.status_code == 400 else str(error)
    return error_response(request, Refusal("bad_request", message, error.status_code))
