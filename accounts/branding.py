"""The site's own name and contact, for every package that words something."""

from django.conf import settings
from django.utils.translation import gettext as _

GAME_NAME = "Calculation"


def is_named() -> bool:
    return settings.SITE_NAME != GAME_NAME


def name_for_strangers() -> str:
    """The game's name alone would read as arithmetic. An operator's name stands as it is."""
    return settings.SITE_NAME if is_named() else _("Calculation solitaire")


def contact_mailbox() -> str:
    """The contact, unless it is a page."""
    return "" if settings.CONTACT.startswith("https://") else settings.CONTACT
