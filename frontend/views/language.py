"""The language menu. A cookie keeps the choice for the browser, and an account for its player."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import languages
from accounts.models import User
from game.service.refusals import Refusal


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if not (language := languages.supported(request.POST.get("language", ""))):
        codes = ", ".join(code for code, _name in settings.LANGUAGES)
        raise Refusal(
            "bad_request", _("Choose one of these languages: {codes}.").format(codes=codes)
        )
    if request.user.is_authenticated:
        # Not `save`, which would have each of the player's sockets check its sign-in again.
        User.objects.filter(pk=request.user.pk).update(language=language)
    # A page that answered a form names the form's page, since its own address may take no GET.
    page = request.POST.get("next") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    response = HttpResponseRedirect(page if is_ours else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
