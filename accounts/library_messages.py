"""The messages of Django and allauth that a player can meet in the site's forms.

Listing them puts them into our catalogue, which wins over the libraries' own. So a new language is
one catalogue, even if the libraries lack it, and speaks with one voice. Each must stay exactly as
its library has it. A message that a form of ours replaces does not belong here.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

DJANGO = (
    # Translators: what follows a field's label. Put a no-break space first if your language does.
    _(":"),
    _("This field is required."),
    _("Enter a valid email address."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("This password is too common."),
)
ALLAUTH = (
    _("Email"),
    _("Email (optional)"),
    _("Password"),
    _("Password (again)"),
    _("You must type the same password each time."),
)
