"""The sentence for each limit in `limits`, by what it counts."""

from django.utils.translation import gettext, ngettext, ngettext_lazy

_LIMITS = {
    "new games": ngettext_lazy(
        "The limit is {count} new game per minute.",
        "The limit is {count} new games per minute.",
        "count",
    ),
    # Translators: a network address.
    "new games for guests at one address": ngettext_lazy(
        "The limit is {count} new game for guests at one address per minute.",
        "The limit is {count} new games for guests at one address per minute.",
        "count",
    ),
    "hints": ngettext_lazy(
        "The limit is {count} hint per minute.", "The limit is {count} hints per minute.", "count"
    ),
    # Translators: a check of whether the piles are locked, so that the game cannot be won.
    "lock checks": ngettext_lazy(
        "The limit is {count} lock check per minute.",
        "The limit is {count} lock checks per minute.",
        "count",
    ),
    # Translators: moves and the like, which a page or a program sends.
    "messages": ngettext_lazy(
        "The limit is {count} message per minute.",
        "The limit is {count} messages per minute.",
        "count",
    ),
    # Translators: a network address.
    "messages for guests at one address": ngettext_lazy(
        "The limit is {count} message for guests at one address per minute.",
        "The limit is {count} messages for guests at one address per minute.",
        "count",
    ),
    "new reviews": ngettext_lazy(
        "The limit is {count} new review per minute.",
        "The limit is {count} new reviews per minute.",
        "count",
    ),
    # Translators: a network address.
    "new reviews for guests at one address": ngettext_lazy(
        "The limit is {count} new review for guests at one address per minute.",
        "The limit is {count} new reviews for guests at one address per minute.",
        "count",
    ),
    "finished lessons": ngettext_lazy(
        "The limit is {count} finished lesson per minute.",
        "The limit is {count} finished lessons per minute.",
        "count",
    ),
    # Translators: a network address.
    "finished lessons for guests at one address": ngettext_lazy(
        "The limit is {count} finished lesson for guests at one address per minute.",
        "The limit is {count} finished lessons for guests at one address per minute.",
        "count",
    ),
    "puzzle requests": ngettext_lazy(
        "The limit is {count} puzzle request per minute.",
        "The limit is {count} puzzle requests per minute.",
        "count",
    ),
    # Translators: a network address.
    "puzzle requests for guests at one address": ngettext_lazy(
        "The limit is {count} puzzle request for guests at one address per minute.",
        "The limit is {count} puzzle requests for guests at one address per minute.",
        "count",
    ),
    "changes of who keeps the marks": ngettext_lazy(
        "The limit is {count} change of who keeps the marks per minute.",
        "The limit is {count} changes of who keeps the marks per minute.",
        "count",
    ),
    # Translators: a network address.
    "changes of who keeps the marks for guests at one address": ngettext_lazy(
        "The limit is {count} change of who keeps the marks for guests at one address per minute.",
        "The limit is {count} changes of who keeps the marks for guests at one address per minute.",
        "count",
    ),
    "new leagues": ngettext_lazy(
        "The limit is {count} new league per hour.",
        "The limit is {count} new leagues per hour.",
        "count",
    ),
    "new race rooms": ngettext_lazy(
        "The limit is {count} new race room per hour.",
        "The limit is {count} new race rooms per hour.",
        "count",
    ),
    "new tournaments": ngettext_lazy(
        "The limit is {count} new tournament per hour.",
        "The limit is {count} new tournaments per hour.",
        "count",
    ),
    # Translators: reports to the moderators.
    "reports": ngettext_lazy(
        "The limit is {count} report per hour.",
        "The limit is {count} reports per hour.",
        "count",
    ),
    # Translators: a network address.
    "sign-ups from one address": ngettext_lazy(
        "The limit is {count} sign-up from one address per minute.",
        "The limit is {count} sign-ups from one address per minute.",
        "count",
    ),
    # Translators: a network address.
    "sign-ins from one address": ngettext_lazy(
        "The limit is {count} sign-in from one address per minute.",
        "The limit is {count} sign-ins from one address per minute.",
        "count",
    ),
    # Translators: a network address.
    "wrong passwords from one address": ngettext_lazy(
        "The limit is {count} wrong password from one address per minute.",
        "The limit is {count} wrong passwords from one address per minute.",
        "count",
    ),
    # Translators: a network address.
    "password resets from one address": ngettext_lazy(
        "The limit is {count} password reset from one address per minute.",
        "The limit is {count} password resets from one address per minute.",
        "count",
    ),
    # Translators: a network address.
    "uses of reset links from one address": ngettext_lazy(
        "The limit is {count} use of reset links from one address per minute.",
        "The limit is {count} uses of reset links from one address per minute.",
        "count",
    ),
    # Translators: a socket is a page's live connection.
    "open sockets per player": ngettext_lazy(
        "The limit is {count} open socket per player.",
        "The limit is {count} open sockets per player.",
        "count",
    ),
    # Translators: a live connection, and a network address.
    "open sockets for visitors at one address": ngettext_lazy(
        "The limit is {count} open socket for visitors at one address.",
        "The limit is {count} open sockets for visitors at one address.",
        "count",
    ),
}


def of_rate(what: str, most: int, wait: int) -> str:
    if wait < 120:
        count = wait
        advice = ngettext("Try again in {count} second.", "Try again in {count} seconds.", count)
    else:
        count = wait // 60
        advice = ngettext("Try again in {count} minute.", "Try again in {count} minutes.", count)
    return " ".join([_limit(what, most), advice.format(count=count)])


def of_slots(what: str, most: int) -> str:
    return " ".join([_limit(what, most), gettext("Close some tabs.")])


def _limit(what: str, most: int) -> str:
    if what not in _LIMITS:
        return gettext("A limit has been reached.")
    return _LIMITS[what].format(count=most)
