"""Nothing is stored for a visitor who keeps no cookie, such as a crawler or a link's preview.

What a first page puts in the session is sent in a signed cookie instead, and is stored when that
comes back.
"""

from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore as SignedSession
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game import reveal
from game.puzzles.api import store_first_puzzle

COOKIE = f"{settings.COOKIE_PREFIX}visit"


class FirstVisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if COOKIE in request.COOKIES and not request.user.is_authenticated:
            for key, value in SignedSession(request.COOKIES[COOKIE]).items():
                request.session.setdefault(key, value)
            _store_firsts(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # After a 5xx Django saves no session.
        if response.status_code >= 500:
            return response
        if is_back := COOKIE in request.COOKIES:
            response.delete_cookie(COOKIE, samesite="Lax")
        session = request.session
        if session.modified and not session.is_empty():
            if is_back or session.session_key or request.method not in ("GET", "HEAD"):
                _store_firsts(request)
            else:
                _move_to_cookie(request, response)
        return response


def _move_to_cookie(request: HttpRequest, response: HttpResponse) -> None:
    signed = SignedSession()
    signed.update(dict(request.session.items()))
    signed.save()
    request.session.clear()
    response.set_cookie(
        COOKIE,
        signed.session_key or "",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _store_firsts(request: HttpRequest) -> None:
    reveal.store_first_sight(request)
    store_first_puzzle(request)
