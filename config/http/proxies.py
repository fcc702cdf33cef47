"""What is believed of a reverse proxy, and what is said when one is not believed."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from game.service.refusals import Forbidden

from .errors import render_error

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


class UntrustedProxyMiddleware(MiddlewareMixin):
    """In place of an endless redirect to HTTPS, or of a CSRF failure on every form."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or not _fails_for_want_of_https(request):
            return None
        logger.warning(UNTRUSTED)
        return render_error(request.path, Forbidden("untrusted_proxy", UNTRUSTED))


def _fails_for_want_of_https(request: HttpRequest) -> bool:
    headers = request.headers
    if settings.SECURE_SSL_REDIRECT and headers.get("X-Forwarded-Proto") == "https":
        return True
    return request.method == "POST" and headers.get("Origin") == f"https://{headers.get('Host')}"
