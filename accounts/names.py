"""What may be a name, and when two names are too alike. docs/playing/account.md gives the rules."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from .lookalikes import as_drawn, as_drawn_in_either_case

RESERVED_NAMES = (
    *("Rookie Bot", "Club Bot", "Master Bot", "Points Bot", "house", "house bot", "bot"),
    *("admin", "administrator", "moderator", "staff", "support", "system", "root", "calculation"),
    *("guest", "anonymous", "deleted", "deleted player", "you"),
    *("private player", "blocked player"),
)

_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Invisible themselves, but here they change how their neighbours are drawn.
_NEEDED_JOINER = regex.compile(
    r"""
      (?<=\p{Joining_Type=D}\p{Joining_Type=T}{0,3}) \u200c
        (?=[\p{Joining_Type=D}\p{Joining_Type=R}])
    | (?<=\p{L}\p{M}{0,2}\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]
    | (?<=\p{Extended_Pictographic}) \ufe0f
    | (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
    """,
    regex.VERBOSE,
)
_REFUSED = (
    (
        regex.compile(r"\p{Bidi_Control}"),
        # Translators: the code is such as U+202E.
        _("A name cannot contain a character that changes the direction of text ({code})."),
    ),
    (
        regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}]"),
        _("A name cannot contain a control character ({code})."),
    ),
    (
        regex.compile(r"[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]"),
        _("A name cannot contain an invisible character ({code})."),
    ),
    (
        regex.compile(r"\p{C}"),
        _("A name cannot contain a character that has no agreed look ({code})."),
    ),
)
# On nothing, doubled so that the second hides behind the first, or piled into the line above.
_STRAY_MARKS = regex.compile(r"(?:^| )\p{M}|(\p{Mn})\1|\p{M}{7}")
# After the ASCII: apostrophe, middle dots, Hebrew geresh and gershayim, Tibetan tsheg.
_NOT_FOR_USERNAMES = regex.compile(
    r"[^\p{L}\p{M}\p{N}\u200c\u200d _.@+'\-\u2019\u00b7\u30fb\u05f3\u05f4\u0f0b]"
)
_SEPARATORS = regex.compile(r"[^\p{L}\p{N}]")


def clean_display_text(text: str) -> str:
    """The text as it is stored: composed, trimmed and singly spaced. Else a `ValidationError`."""
    text = regex.sub(r"\p{Zs}+", " ", unicodedata.normalize("NFC", text)).strip(" ")
    without_joiners = _NEEDED_JOINER.sub("", text)
    for pattern, message in _REFUSED:
        if found := pattern.search(without_joiners):
            raise ValidationError(
                message.format(code=f"U+{ord(found[0]):04X}"), code="hidden_character"
            )
    if _STRAY_MARKS.search(without_joiners):
        raise ValidationError(
            _("A name cannot contain accents that are piled up or sit on no letter."), code="marks"
        )
    return text


def validate_username(text: str) -> None:
    text = clean_display_text(text)
    if found := _NOT_FOR_USERNAMES.search(text):
        # Translators: a script is a writing system. Keep the six signs at the end.
        message = _(
            "A name cannot contain “{character}”. Use letters of any script, digits, "
            "spaces and . _ - ' @ +"
        )
        raise ValidationError(message.format(character=found[0]), code="invalid")
    if not _SEPARATORS.sub("", text):
        raise ValidationError(_("A name needs a letter or a digit."), code="invalid")


def fold(text: str) -> str:
    """The same for every way to type one name: any case, Unicode form, spacing or joiners."""
    plain = unicodedata.normalize("NFKD", _IGNORABLE.sub("", text))
    folded = unicodedata.normalize("NFKD", plain.casefold())
    # Turkish pairs its dotted and dotless letters the other way round.
    folded = folded.replace("i\u0307", "i").replace("\u0131", "i")
    # Phones curl apostrophes as they are typed.
    return " ".join(folded.replace("\u2019", "'").split())


def skeleton(text: str) -> str:
    """The same for names that differ only by case, Unicode form or look-alike letters.

    It can be many times as long as the text, and is not for showing.
    """
    drawn = "".join(map(as_drawn_in_either_case, fold(text)))
    # Models can be capitals ("0" is like "O"), whose small letters have models of their own.
    # "i" is "I" in the other case, and that is like "l".
    return fold(as_drawn(fold(drawn))).replace("i", "l")


def outline(text: str) -> str:
    """A second skeleton, for letters whose two cases imitate different ones.

    Greek nu is like "v" but its capital is like "N", and no one key can join all three without
    joining "v" to "n". So this key reads the letters as written, before their case is folded.
    """
    return skeleton(as_drawn(text))


def search_key(text: str) -> str:
    """The skeleton without accents, spaces and punctuation, which people leave out of a search."""
    return _SEPARATORS.sub("", skeleton(_SEPARATORS.sub("", fold(text))))


def _bare_keys(text: str) -> set[str]:
    return {_SEPARATORS.sub("", key(text)) for key in (skeleton, outline)}


_RESERVED_KEYS = {key for name in RESERVED_NAMES for key in _bare_keys(name)}


def is_reserved(text: str) -> bool:
    """Whether it passes for a house player or for the site, whatever separates its letters."""
    return not _RESERVED_KEYS.isdisjoint(_bare_keys(text) | _bare_keys(_SEPARATORS.sub("", text)))
