"""What the site says of itself, to people and to crawlers."""

from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from accounts import branding

from ..site_texts import current
from . import privacy_facts

# Crawlers are kept out of all else, and so out of any page that is added later.
# Link previews need the static images.
ALWAYS_CRAWLED = ("/about/", "/privacy/", "/static/", "/favicon.ico")
# Some chat programs obey robots.txt, so /shared/ is open here and says `noindex` itself.
CRAWLED_IF_PUBLIC = ("/$", "/how-to-play/", "/learn/", "/shared/")


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html", _details())


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "about/privacy.html", _details() | privacy_facts.of_this_site())


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    allowed = ALWAYS_CRAWLED + (() if settings.PRIVATE else CRAWLED_IF_PUBLIC)
    # Older crawlers take the first rule that matches, and newer ones the longest.
    lines = ["User-agent: *", *(f"Allow: {path}" for path in allowed), "Disallow: /", ""]
    return HttpResponse("\n".join(lines), content_type="text/plain; charset=utf-8")


def _details() -> dict[str, object]:
    return {
        "operator": settings.OPERATOR,
        "contact": _contact_link(),
        "by_invitation": settings.SIGNUP == "invite",
        "texts": current.texts(),
    }


def _contact_link() -> str:
    if not settings.CONTACT:
        return ""
    mailbox = branding.contact_mailbox()
    address = f"mailto:{quote(mailbox, '@')}" if mailbox else settings.CONTACT
    return format_html('<a href="{}" translate="no">{}</a>', address, settings.CONTACT)
