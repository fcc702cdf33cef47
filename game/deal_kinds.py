"""What each kind of deal is like. Code asks this table, and never compares kinds."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class DealKind:
    name: str  # as stored, and on the wire
    title: StrOrPromise
    # Its page: a URL's name, and the deal's attributes that fill it.
    page: tuple[str, ...] = ("field", "kind", "level", "number")
    dated: bool = False  # it is one day's deal, and joins the archive when that closes
    scoutable: bool = False  # anyone may see its stock at once, which unranks their attempt
    stays_playable: bool = False  # a game on it can be started once it is public
    rated: bool = False  # its ranked games and the house's move ratings when it closes
    raced: bool = False  # its players race in a room, and it has no board
    bot_accounts: bool = True  # they can play it, so its board offers to show them
    public_page: bool = True  # otherwise its page is only for those who were invited
    listed: bool = True  # its number or a player's profile leads a stranger to its games


_ROUND_PAGE = ("tournament_deal", "kind", "level", "number")

DAILY = DealKind(
    "daily",
    # Translators: the title of one day's deal. It stands alone and in sentences, so keep it short.
    _("Daily #{number}"),
    ("daily", "date"),
    dated=True,
    stays_playable=True,
    rated=True,
)
LEVEL = DealKind(
    "level",
    # Translators: the title of a deal, as in "Classic #12".
    _("{level} #{number}"),
    ("level_deal", "level", "number"),
    scoutable=True,
    stays_playable=True,
)
RACE = DealKind(
    "race", _("Race #{number}"), ("race_deal", "level", "number"), raced=True, public_page=False
)
WEEKLY = DealKind(
    "weekly", _("Weekly {level} #{number}"), page=_ROUND_PAGE, rated=True, bot_accounts=False
)
# Listed, its games would tell a stranger who is in a private league.
TOURNAMENT = DealKind(
    "tournament",
    _("Tournament {level} #{number}"),
    page=_ROUND_PAGE,
    bot_accounts=False,
    public_page=False,
    listed=False,
)

KINDS = {row.name: row for row in list(globals().values()) if isinstance(row, DealKind)}


def having(**rules: object) -> list[str]:
    """The names of the kinds with all of these rules."""
    return [name for name, kind in KINDS.items() if rules.items() <= vars(kind).items()]


def choices() -> list[tuple[str, str]]:
    return [(name, name.title()) for name in KINDS]
