"""A name as a row of letters, each with all that it may stand for, and where its words part."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase

import regex

from .. import names

# More than any name has. It bounds the work, also for characters that unfold into many.
MOST_LETTERS = 80

# Latin and Russian.
_ALPHABET = ascii_lowercase + "".join(map(chr, range(0x430, 0x450)))
_DIGITS = {
    "0": "o",
    "1": "il",
    "3": "e",
    "4": "a",
    "5": "s",
    "6": "g",
    "7": "t",
    "8": "b",
    "9": "g",
}
_SYMBOLS = {"@": "a", "$": "s", "!": "i", "|": "il", "+": "t", "€": "e", "*": "aeiou"}
_STAND_INS = _DIGITS | _SYMBOLS
_SKELETONS = {letter: names.skeleton(letter) for letter in _ALPHABET}
# Small capitals, and letters with a stroke or in a box, which have no decomposition.
_DECORATED = regex.compile(r"(?:LATIN|INDICATOR) .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
# The marks of other scripts make other letters, so they stay.
_ACCENTS = regex.compile(
    r"[\p{Script_Extensions=Latin}\p{Script_Extensions=Inherited}&&\p{M}]", regex.V1
)
_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
# Japanese has no spaces, so a change of script is the only sign of a new word.
_KINDS = regex.compile(r"(\p{N})|(\p{Han})|(\p{Hiragana})|([\p{Katakana}\u30fc])|([\p{L}\p{M}])")


@dataclass
class Reading:
    """A position is the number of letters before it."""

    letters: list[str] = field(default_factory=list)
    meanings: list[frozenset[str]] = field(default_factory=list)
    # Where a space or punctuation was.
    gaps: set[int] = field(default_factory=set)
    # Where a word may begin or end: those, and a change of case, of script or to digits.
    edges: set[int] = field(default_factory=set)


def plain(text: str) -> str:
    """Folded, without accents, and in one kind of kana."""
    bare = _ACCENTS.sub("", names.fold(text))
    return unicodedata.normalize("NFC", bare).translate(_TO_HIRAGANA)


def readings(text: str) -> Iterator[Reading]:
    """With symbols such as "@" as punctuation, and then as letters."""
    text = unicodedata.normalize("NFKC", text[: 4 * MOST_LETTERS])
    yield _read(text, symbols=False)
    if not _SYMBOLS.keys().isdisjoint(text):
        yield _read(text, symbols=True)


def _read(text: str, symbols: bool) -> Reading:
    reading, last_kind, last = Reading(), 0, ""
    for index, character in enumerate(text):
        kind, letters = _describe(character)
        position = len(reading.letters)
        if position >= MOST_LETTERS:
            break
        if not letters and not character.isspace():
            continue
        if not kind and not (symbols and character in _SYMBOLS):
            reading.gaps.add(position)
            continue
        capital = character.isupper() and (last.islower() or text[index + 1 : index + 2].islower())
        if capital or kind != last_kind:
            reading.edges.add(position)
        for letter, meanings in letters:
            reading.letters.append(letter)
            reading.meanings.append(meanings)
        last_kind, last = kind, character
    reading.edges |= reading.gaps | {0, len(reading.letters)}
    return reading


@lru_cache(maxsize=2048)
def _describe(character: str) -> tuple[int, list[tuple[str, frozenset[str]]]]:
    """Its kind, which is 0 for punctuation, and its letters with their meanings."""
    if decorated := _DECORATED.search(unicodedata.name(character, "")):
        character = decorated[1]
    kind = _KINDS.match(character)
    letters = plain(character)
    outlines = {names.outline(character)} if len(letters) == 1 else set()
    return (
        (kind.lastindex or 0) if kind else 0,
        [(letter, _meanings(letter, outlines)) for letter in letters],
    )


def _meanings(letter: str, outlines: set[str]) -> frozenset[str]:
    shapes = outlines | {names.skeleton(letter)}
    alike = (other for other, shape in _SKELETONS.items() if shape in shapes)
    return frozenset((letter, *alike, *_STAND_INS.get(letter, "")))
