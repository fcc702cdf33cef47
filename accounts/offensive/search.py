"""Finding the rules' words in a reading: one walk down a trie from each letter."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from . import words
from .letters import Reading
from .words import Rule, Word

# A word of this length is not made by chance from two neighbours, as "Wan K" makes a shorter one.
LONG = 6
# A stem of this length does not begin another word by chance, and a longer one is not inside one.
VERY_LONG = 7


@dataclass(eq=False, slots=True)
class Node:
    letter: str = ""
    children: dict[str, "Node"] = field(default_factory=dict)
    text: str = ""


class Found(NamedTuple):
    start: int
    end: int
    # A letter is there twice where the word has it once. Names do that, but do not triple one.
    doubled: bool


Finds = dict[str, list[Found]]


def breaks_a_rule(reading: Reading) -> bool:
    trie, rules_from = _index()
    finds = _find_words(reading, trie)
    suspects = [(word, rule) for text in finds for word, rule in rules_from.get(text, ())]
    if _has_only_a_doubtful_word(reading, finds):
        return True
    if not suspects:
        return False
    starts, ends = _word_limits(finds, reading.edges, reading.edges)
    stem_ends = ends | {each.start for each in _all(finds, words.ENDINGS) if each.end in ends}
    ordinary = [each for each in _all(finds, words.ORDINARY) if not _gaps_in(each, reading)]
    for word, rule in suspects:
        for found in finds[word.text]:
            if any(each.start <= found.start and found.end <= each.end for each in ordinary):
                continue
            if len(rule) == 1:
                whole = found.start in starts and found.end in (stem_ends if word.is_stem else ends)
                if _counts(word, found, reading, whole):
                    return True
            elif found.start in starts and _phrase_ends(rule[1:], found.end, finds) & stem_ends:
                return True
    return False


def _has_only_a_doubtful_word(reading: Reading, finds: Finds) -> bool:
    """With nothing but common words and a number around it."""
    lettered = [place for place, letter in enumerate(reading.letters) if letter.isalpha()]
    if not lettered:
        return False
    first, last = range(lettered[0] + 1), range(lettered[-1] + 1, len(reading.letters) + 1)
    starts, ends = _word_limits(finds, first, last)
    starts, ends = starts & reading.edges, ends & reading.edges
    # A single gap parts two names, as in "Pak I".
    found = (each for each in _all(finds, words.ALONE) if _gaps_in(each, reading) != 1)
    return any(each.start in starts and each.end in ends for each in found)


def _counts(word: Word, found: Found, reading: Reading, whole: bool) -> bool:
    """For a word that is a rule by itself. `whole` says that it is not part of a longer one."""
    length = len(word.text)
    unmistakable = word.text in words.UNMISTAKABLE or (word.is_stem and length > VERY_LONG)
    if found.doubled and not (word.is_stem or length >= LONG or unmistakable):
        return False
    if not any(letter.isalpha() for letter in reading.letters[found.start : found.end]):
        return False
    if not (gaps := _gaps_in(found, reading)):
        begins = word.is_stem and length == VERY_LONG and found.start in reading.edges
        return whole or begins or unmistakable
    return whole and (gaps > 1 or length >= LONG or unmistakable)


def _gaps_in(found: Found, reading: Reading) -> int:
    return sum(found.start < gap < found.end for gap in reading.gaps)


def _phrase_ends(rest: Rule, position: int, finds: Finds) -> set[int]:
    reached = {position}
    for choice in rest:
        following = (found for word in choice.words for found in finds.get(word.text, ()))
        further = {found.end for found in following if found.start in reached}
        reached = further | reached if choice.optional else further
        if not reached:
            break
    return reached


def _word_limits(
    finds: Finds, first: Iterable[int], last: Iterable[int]
) -> tuple[set[int], set[int]]:
    """Where words may start, and end: at the given places, or past common words from one."""
    starts, ends = set(first), set(last)
    companions = sorted(_all(finds, words.COMPANIONS))
    for found in companions:
        if found.start in starts:
            starts.add(found.end)
    for found in reversed(companions):
        if found.end in ends:
            ends.add(found.start)
    return starts, ends


def _all(finds: Finds, texts: frozenset[str]) -> list[Found]:
    return [each for text in texts & finds.keys() for each in finds[text] if not each.doubled]


def _find_words(reading: Reading, trie: Node) -> Finds:
    finds: Finds = defaultdict(list)
    letters = reading.letters
    walks: set[tuple[Node, int, bool]] = set()
    for position, meanings in enumerate(reading.meanings):
        letter, going = letters[position], set()
        repeats = position > 0 and letters[position - 1] == letter
        around = letters[max(position - 2, 0) : position + 2]
        tripled = repeats and letter * 3 in "".join(around)
        # Deep in a run of one letter, a new walk would find only what the last one does.
        if not (repeats and letters[position : position + 3] == [letter] * 3):
            walks.add((trie, position, False))
        for node, start, doubled in walks:
            for meaning in meanings:
                if child := node.children.get(meaning):
                    going.add((child, start, doubled))
            if (repeats and node.letter == letter) or (tripled and node.letter in meanings):
                going.add((node, start, doubled or not tripled))
        for node, start, doubled in going:
            if node.text:
                finds[node.text].append(Found(start, position + 1, doubled))
        walks = going
    return finds


@cache
def _index() -> tuple[Node, dict[str, list[tuple[Word, Rule]]]]:
    """A trie of every word that matters, and the rules that each word begins."""
    texts = set(words.ORDINARY | words.ALONE | words.ENDINGS | words.COMPANIONS)
    rules_from = defaultdict(list)
    for rule in words.rules():
        texts.update(word.text for choice in rule for word in choice.words)
        for word in rule[0].words:
            rules_from[word.text].append((word, rule))
    trie = Node()
    for text in texts:
        node = trie
        for letter in text:
            node = node.children.setdefault(letter, Node(letter))
        node.text = text
    return trie, dict(rules_from)
