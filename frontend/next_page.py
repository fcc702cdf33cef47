"""Where signing in, signing up or resetting a password leads afterwards."""

from urllib.parse import quote, urlsplit

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def current_page(request: HttpRequest) -> str:
    """A form's own address may take only POST, so the way back is to the page that it is on."""
    if request.method == "GET":
        return request.get_full_path()
    sender = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(sender, request.get_host()):
        return "/"
    return urlsplit(sender)._replace(scheme="", netloc="").geturl()


def page_after_sign_in(request: HttpRequest) -> str:
    """The account's pages are steps on the way: they pass on the page that they were given."""
    if request.path.startswith(reverse("account")):
        return get_next_redirect_url(request) or ""
    return current_page(request)


def url_with_next(route: str, page: str) -> str:
    query = f"?{REDIRECT_FIELD_NAME}={quote(page)}" if page else ""
    return reverse(route) + query
