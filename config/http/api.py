from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import APIKeyCookie, HttpBearer

import game.api.dailies
import game.api.routes
import game.puzzles.api
import leaderboard.boards.api
import leaderboard.leagues.api
import leaderboard.profiles.api
import leaderboard.tournaments.api
from accounts import languages
from accounts.tokens import bearers
from game.service import limits
from game.service.refusals import BadToken, Refusal

from .errors import error_response


class PersonalToken(HttpBearer):
    """Only the API knows it: the pages that change an account take nothing but a session."""

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        # Going on as a guest would let a program play for nobody without noticing.
        if (player := bearers.holder_of(token.strip())) is None:
            raise BadToken
        request.user = player
        languages.activate_choice(player)
        return True


class SessionOrGuest(APIKeyCookie):
    """Lets everyone in, so that guests' requests get the CSRF check too."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        body = limits.parse_json(request.body)
        if not isinstance(body, dict):
            raise Refusal("bad_json", _("The body must be a JSON object."))
        return body


api = NinjaAPI(
    # The installed app has no Back button.
    description="[Back to the site](/)",
    title=settings.SITE_NAME,
    version="1",
    urls_namespace="api",
    auth=[PersonalToken(), SessionOrGuest()],
    parser=BoundedParser(),
)
api.add_router("", game.api.routes.router)
api.add_router("", game.api.dailies.router)
api.add_router("", game.puzzles.api.router)
api.add_router("", leaderboard.boards.api.router)
api.add_router("", leaderboard.profiles.api.router)
api.add_router("", leaderboard.leagues.api.router)
api.add_router("", leaderboard.tournaments.api.router)


api.exception_handler(Refusal)(error_response)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return error_response(request, Refusal.of_fields(error.errors))


@api.exception_handler(HttpError)
def rejected(request: HttpRequest, error: HttpError) -> HttpResponse:
    if error.status_code == 403:
        message = _("Send the {name} cookie's value in the X-CSRFToken header.")
        message = message.format(name=settings.CSRF_COOKIE_NAME)
        return error_response(request, Refusal("csrf", message, 403))
    if isinstance(error.__cause__, Refusal):
        return error_response(request, error.__cause__)
    return error_response(request, Refusal("bad_request", str(error), error.status_code))
