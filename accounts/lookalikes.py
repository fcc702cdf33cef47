"""Which letters pass for which, from Unicode's confusables (UTS #39)."""

import unicodedata

from confusable_homoglyphs.utils import load

# The library wraps right-to-left entries in this mark.
_WRAPPER = "\N{LEFT-TO-RIGHT MARK}"


def _read_prototypes() -> dict[int, str]:
    """The library lists each pair both ways. Of a pair, the one with more partners is the model."""
    partners: dict[str, set[str]] = {}
    # Not the library's own copy, which every process would then hold for good.
    for text, others in load("confusables.json").items():
        found = partners.setdefault(text.strip(_WRAPPER), set())
        found.update(other["c"].strip(_WRAPPER) for other in others)

    def precedence(text: str) -> tuple[int, int, str]:
        return -len(text), -len(partners[text]), text

    return {
        ord(text): min([text, *others], key=precedence)
        for text, others in partners.items()
        if len(text) == 1
    }


_PROTOTYPES = _read_prototypes()


def as_drawn(text: str) -> str:
    """Each letter replaced by the model of its look-alikes: Cyrillic "a" by Latin, "1" by "l"."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_PROTOTYPES))


def as_drawn_in_either_case(letter: str) -> str:
    """For a small letter. Cyrillic "en" is like no Latin one, but its capital is like "H"."""
    small, capital = as_drawn(letter), as_drawn(letter.upper())
    return capital if capital.isascii() and not small.isascii() else small
