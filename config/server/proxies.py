"""What is believed of a reverse proxy, and what is said when one is not believed."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from game.service.refusals import Forbidden

from .errors import bare_error
from .middleware import Handler

FORWARDED_FOR = b"x-forwarded-for"
UNTRUSTED = (
    "This site is reached over HTTPS through a proxy that it does not trust yet. Its operator "
    "must add the proxy's address to CALCULATION_TRUSTED_PROXIES, and have the proxy send "
    "X-Forwarded-Proto."
)

logger = logging.getLogger(__name__)


def behind_proxies(application: Any, trusted: list[str]) -> Any:
    if not trusted:
        return application
    if "*" not in trusted:
        return ProxyHeadersMiddleware(application, trusted)
    believing: Any = ProxyHeadersMiddleware(application, "*")

    async def by_the_last_entry(scope: Any, receive: Any, send: Any) -> None:
        # Uvicorn would believe the first, which the client may have written itself.
        headers = scope.get("headers", [])
        if forwarded := [value for name, value in headers if name == FORWARDED_FOR]:
            others = [header for header in headers if header[0] != FORWARDED_FOR]
            scope["headers"] = [*others, (FORWARDED_FOR, forwarded[-1].rpartition(b",")[2])]
        await believing(scope, receive, send)

    return by_the_last_entry


def explain_untrusted_proxy(get_response: Handler) -> Handler:
    """In place of an endless redirect to HTTPS, or of a CSRF failure on every form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.is_secure() or not _fails_for_want_of_https(request):
            return get_response(request)
        logger.warning(UNTRUSTED)
        return bare_error(request.path, Forbidden("untrusted_proxy", UNTRUSTED))

    return middleware


def _fails_for_want_of_https(request: HttpRequest) -> bool:
    headers = request.headers
    if settings.SECURE_SSL_REDIRECT and headers.get("X-Forwarded-Proto") == "https":
        return True
    return request.method == "POST" and headers.get("Origin") == f"https://{headers.get('Host')}"
