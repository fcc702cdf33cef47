"""What an operator says of their site. It goes into pages and into the headers of mail."""

import unicodedata
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import EmailValidator, URLValidator

from . import variables as env

# Controls, bytes that were not UTF-8, and the separators of lines and paragraphs.
NOT_TEXT = ("Cc", "Cs", "Zl", "Zp")
LONGEST_CONTACT = 200


def line(name: str, longest: int, default: str = "") -> str:
    written = env.text(name).strip() or default
    if len(written) > longest or any(unicodedata.category(each) in NOT_TEXT for each in written):
        raise ImproperlyConfigured(f"{name} must be one line of at most {longest} characters.")
    return written


def contact(name: str) -> str:
    if not (written := line(name, LONGEST_CONTACT).removeprefix("mailto:")):
        return ""
    is_page = written.startswith("https://")
    with suppress(ValidationError):
        (URLValidator(["https"]) if is_page else EmailValidator(allowlist=[]))(written)
        return written
    raise ImproperlyConfigured(
        f"{name} must be a mail address, such as help@example.org, "
        "or a page's address that begins with https://."
    )
