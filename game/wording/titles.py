"""What levels and themes are called. Their own tables cannot import Django."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..engine import Level
from ..themes import Theme

_THEMES = {
    Theme.JOBS: _("Choosing a foundation"),
    Theme.REVERSE: _("Runs and gaps"),
    Theme.ACROSS: _("Clashes across piles"),
    Theme.KINGS: _("Kings"),
    Theme.EMPTY_PILE: _("The empty pile"),
    Theme.HOLDING: _("Holding a card back"),
    Theme.REMARKING: _("Changing a mark"),
    Theme.POINTS: _("Playing for points"),
}


def level_title(name: str) -> str:
    return gettext(Level(name).rules.title)


def level_summary(name: str) -> str:
    return gettext(Level(name).rules.summary)


def theme_title(name: str) -> str:
    return str(_THEMES[Theme(name)])
