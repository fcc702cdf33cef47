"""What every mail says of the site that sends it."""

from email.utils import parseaddr, quote

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from .. import branding


def subject(text: str) -> str:
    return f"[{settings.SITE_NAME}] {text}"


def add_to(mail: EmailMessage) -> None:
    """The sender's name, an address for replies and a footer, as far as they are set."""
    chosen_name, address = parseaddr(mail.from_email)
    if branding.is_named() and not chosen_name:
        mail.from_email = f'"{quote(settings.SITE_NAME)}" <{address}>'
    if mailbox := branding.contact_mailbox():
        mail.reply_to = [mailbox]
    contact = settings.CONTACT and _("Contact: %(contact)s") % {"contact": settings.CONTACT}
    if details := [each for each in (settings.SITE_URL, contact) if each]:
        # Mail programs know a signature by this line, with its space.
        mail.body = "\n".join([str(mail.body).rstrip(), "", "-- ", settings.SITE_NAME, *details])
