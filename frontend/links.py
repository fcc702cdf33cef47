from django.conf import settings
from django.http import HttpRequest


def to_pass_on(request: HttpRequest, path: str) -> str:
    """A whole address, under the site's own name if it has one, however the request reached it."""
    return (settings.SITE_URL or request.build_absolute_uri("/").removesuffix("/")) + path
