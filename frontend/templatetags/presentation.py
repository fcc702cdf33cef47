"""Addresses, times, numbers and names, as a page shows them."""

import re
from datetime import UTC, datetime, timedelta

from django import template
from django.conf import settings
from django.template.context import Context
from django.templatetags.static import static
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts import branding
from game.deals.calendar import clock
from game.wording import formats

from .. import links
from ..next_page import current_page, page_after_sign_in, url_with_next
from ..site_texts import current, dismissal
from ..site_texts.models import Notice, SiteText

# The pages that people pass on. No other names its own address, which may hold a secret.
SHARED_PAGES = frozenset({
    "home", "daily", "level_deal", "shared", "replay", "compare", "solution", "profile", "race",
    "tournament", "how_to_play", "learn", "lesson", "puzzles",
})  # fmt: skip
# The parameters that make such a page another one.
SHARED_PARAMETERS = ("line", "move", "card", "review", "theme", "level")

register = template.Library()
register.filter(clock)
register.filter("form_page", current_page)
register.simple_tag(branding.is_named)


@register.simple_tag
def site_name() -> str:
    """A tag, since error pages and mail are rendered without context processors."""
    return settings.SITE_NAME


@register.simple_tag
def site_preview() -> str:
    """The usual image has the game's name on it. A site's own name is in the preview's title."""
    return static("img/preview-nameless.png" if branding.is_named() else "img/preview.png")


@register.simple_tag(takes_context=True)
def notice_to_show(context: Context) -> Notice | None:
    """The page for an outage has no request, and could not take a dismissal."""
    request = context.get("request")
    return dismissal.notice_for(request) if request else None


@register.simple_tag
def has_terms() -> bool:
    return SiteText.Place.TERMS in current.texts()


@register.simple_tag
def league_invitation_text() -> str:
    site = branding.name_for_strangers()
    return _("Join my league at %(site)s. It is one deal a day.") % {"site": site}


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str) -> str:
    """For link previews, which need a whole address."""
    request = context.get("request")
    return links.to_pass_on(request, path) if request else path


@register.simple_tag(takes_context=True)
def shared_address(context: Context) -> str:
    """The page's own whole address, if it is one that people pass on."""
    request = context.get("request")
    match = request and request.resolver_match
    if not request or not match or match.view_name not in SHARED_PAGES:
        return ""
    query = urlencode(
        {name: request.GET[name] for name in SHARED_PARAMETERS if name in request.GET}
    )
    return links.to_pass_on(request, escape_uri_path(request.path)) + (query and f"?{query}")


@register.simple_tag(takes_context=True)
def url_and_back(context: Context, route: str, page: str = "") -> str:
    """For every link to sign in, sign up or reset. A fragment names the page that it is in."""
    return url_with_next(route, page or page_after_sign_in(context["request"]))


@register.simple_tag
def local_time(moment: datetime, dated: bool = False) -> str:
    """In UTC until the page's script puts it into the reader's zone."""
    utc = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        utc.isoformat(),
        "dated" if dated else "",
        formats.moment(utc, dated),
    )


@register.simple_tag
def countdown(moment: datetime) -> str:
    left = clock(max(timedelta(0), moment - datetime.now(UTC)))
    return format_html('<time datetime="{}" data-countdown>{}</time>', moment.isoformat(), left)


@register.simple_tag
def holds_until(moment: datetime) -> str:
    """In a fragment, what `kept_fresh` is for a page."""
    mark = '<span data-now="{}" data-until="{}" hidden></span>'
    return format_html(mark, datetime.now(UTC).isoformat(), moment.isoformat())


@register.filter
def zone_name(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def signed(number: int, zero: str = "+0") -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}") if number else zero


@register.filter(is_safe=True)
def times(text: str, count: int) -> str:
    return text * count


@register.filter
def bdi(name: str) -> str:
    """What a user typed: it cannot turn the text around it, and no browser translates it."""
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.filter
def isolated(name: str) -> str:
    """`bdi` for an attribute, which can hold no element."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


@register.filter
def oneline(text: StrOrPromise) -> str:
    """Joins a template's lines with a space, but with none before punctuation."""
    text = str(text)
    line = re.sub(r" *\n[ \n]*", " ", re.sub(r"\n[ \n]*(?=[,.:])", "", text)).strip()
    return mark_safe(line) if isinstance(text, SafeString) else line
