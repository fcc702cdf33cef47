"""A browser remembers the notice that it has dismissed, so a guest needs no row for it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from . import current
from .models import Notice

COOKIE = f"{settings.COOKIE_PREFIX}notice"


def notice_for(request: HttpRequest) -> Notice | None:
    notice = current.notice()
    return notice if notice and request.COOKIES.get(COOKIE) != str(notice.pk) else None


def remember(response: HttpResponse, notice_id: int) -> None:
    response.set_cookie(
        COOKIE,
        str(notice_id),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
