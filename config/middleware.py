import threading
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
# Swagger UI styles its elements inline and draws icons from data addresses.
API_DOCS_POLICY = (
    f"{CONTENT_SECURITY_POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)


def limit_concurrent_requests(get_response: Handler) -> Handler:
    """Queue pages beyond a fixed number, so that slow ones cannot drain the connection pool."""
    slots = threading.BoundedSemaphore(settings.CONCURRENT_REQUESTS)

    def middleware(request: HttpRequest) -> HttpResponse:
        with slots:
            return get_response(request)

    return middleware


def page_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_api_docs = request.path == "/api/v1/docs"
        policy = API_DOCS_POLICY if is_api_docs else CONTENT_SECURITY_POLICY
        response.setdefault("Content-Security-Policy", policy)
        if "Cache-Control" not in response:
            # What a page shows depends on who asks: a shared cache would leak cards.
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware
