"""Signing in changes the CSRF secret, which outdates the forms in every other tab."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from frontend.templatetags.presses import FORM_KEY

# Django's reason when the origin and the cookie are in order. Reloading mends no other.
OUTDATED_TOKEN = "CSRF token from POST incorrect."
# Tells js/forms.js to put back what was typed.
SEND_AGAIN = "send-again"


def back_to_form(request: HttpRequest, reason: str) -> HttpResponse | None:
    """The way back to an outdated form's page, if that is why the CSRF check failed."""
    page = request.headers.get("Referer", "")
    if reason != OUTDATED_TOKEN or FORM_KEY not in request.POST:
        return None
    if not url_has_allowed_host_and_scheme(page, request.get_host()):
        return None
    messages.info(request, "You signed in after that page was opened. Please try again.")
    return HttpResponseRedirect(urlsplit(page)._replace(fragment=SEND_AGAIN).geturl())
