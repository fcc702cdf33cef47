import logging
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.contrib.auth import middleware as auth_middleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from game.service import metrics, sessions

logger = logging.getLogger("calculation.requests")

Handler = Callable[[HttpRequest], HttpResponse]

# Swagger UI styles its elements inline and draws icons from data addresses.
API_DOCS_SOURCES = "; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


def record_request(get_response: Handler) -> Handler:
    """By route and not by address, since some addresses are secrets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        seconds, status = time.perf_counter() - began, response.status_code
        route = f"/{request.resolver_match.route}" if request.resolver_match else "unknown"
        metrics.REQUEST_SECONDS.labels(route, f"{status // 100}xx").observe(seconds)
        fields = {"route": route, "status": status, "ms": round(1000 * seconds)}
        logger.info("%s %s %s", request.method, route, status, extra={"fields": fields})
        return response

    return middleware


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(partial(sessions.get_user, request))  # type: ignore[assignment]


class PolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        more = API_DOCS_SOURCES if request.path == "/api/v1/docs" else ""
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY + more)
        if "Cache-Control" not in response:
            # What a page shows depends on who asks: a shared cache would leak cards.
            patch_cache_control(response, private=True, no_store=True)
        return response
