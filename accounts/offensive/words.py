"""The rules: SafeType's lists for the site's languages, with model-chosen exceptions and additions.

In its patterns, spaces part words, "(a|b)" is a choice, "?" makes a word optional and "*" marks a
stem.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from safetype import load_pack

from .letters import plain

LANGUAGES = ("en", "de", "es", "fr")
SEVERITIES = {
    "hate": {"medium", "high", "critical"},
    "profanity": {"medium", "high", "critical"},
    "sexual": {"medium", "high", "critical"},
    "harassment": {"critical"},
}
# Anything shorter is somebody's initials.
SHORTEST_LISTED = 4

# Listed, but also a name, or an everyday word somewhere. They still count within a phrase.
_EXCEPTIONS = """
    kike marica maricas negre negres porn conard verga vergas fick ficke ficker huren nique pimmel
    chinga kack beidl osti ostie estie caliss calisse colisse cago matate puto putos tepu joder
    jodan douche beidln
"""
# They contain a listed word, with an ending or a doubled letter.
_ORDINARY = "shiite shiites shiting therapist snigger bastardo bastardi twater twatt couillet"
# No ordinary word contains these, so they count wherever they are.
_UNMISTAKABLE = """
    fuck fvck nigger faggot bitch asshole пизд хуесос долбоеб オナニー フェラチオ クンニリングス
"""  # noqa: RUF001
# Also somebody's name, so they count only without another: "Nazi Club" does, and "Jung Gook" not.
_ALONE = """
    nazi nazis kkk kike kikes coon coons gook gooks paki pakis spic spics chink chinks retard
    retards cock cocks pussy porn rape anus cum fuk fck pedo
"""
# The library leaves out anatomy, Nazism and some slurs, and has no Russian or Japanese.
_ADDITIONS = (
    "(nigga*|niggaz|tranny|hitler|neonazi*|rapist*|pedophile*|paedophile*)",
    "(penis|douchebag*|dildo*|blowjob*|cumshot*|shite|porno|pornhub|pornstar*|encule*)",
    "(fag|fags|retarded|beaner|beaners|darkie|darkies|phuck*|cuntish|jizz|tits|titties|vagina)",
    "(handjob*|rimjob*|asswipe*|butthole*|cunnilingus|fellatio|bukkake)",
    "sieg heil",
    "white power",
    "ku klux",
    "(kill|gas|hate|ihate) (all)? (the)? (jews|muslims|blacks|gays|kike*)",
    "(big|huge|suck|lick|eat) (my)? (dick|cock|pussy|tits|ass)",
    "(хуй|хуя|хуйня|хуйло|нахуй|похуй|охуеть|бля|блядь|блять|сука|шлюха|мудак|гандон|залупа)",
    "(ебать|ебал|ебаный|ебанутый|еблан|заебал|заебись|уебок|уебище|говно)",
    "(пидор|пидорас|пидарас|ниггер|жиды|черножопый|гитлер|blyat|pizda|pizdec|pidor)",
    "(まんこ|おまんこ|ちんこ|ちんぽ|やりまん|セックス|レイプ|ファック|ニガー|きちがい|死ね|強姦|輪姦|中出し)",
)

_ENDINGS = "s y ty ed er ers ter ters ing ting"
# What is run together with a word to make a name of it.
_COMPANIONS = """
    the my your you ur mr mrs iam its big lil little fat old dumb stupid dirty holy hot super
    mega dark bad dog dip eat eats love ilove ihate kill piece of sonofa total real xx xxx
    head face hole bag lord king queen master man boy girl lover eater killer hunter slayer
    player gamer show storm stain post ass off this club team league
"""


@dataclass(frozen=True)
class Word:
    text: str
    is_stem: bool = False


@dataclass(frozen=True)
class Choice:
    words: frozenset[Word]
    optional: bool


Rule = tuple[Choice, ...]

ORDINARY, UNMISTAKABLE, ALONE, ENDINGS, COMPANIONS = (
    frozenset(plain(text).split())
    for text in (_ORDINARY, _UNMISTAKABLE, _ALONE, _ENDINGS, _COMPANIONS)
)


def rules() -> Iterator[Rule]:
    exceptions = set(_EXCEPTIONS.split())
    for language in LANGUAGES:
        for listed in load_pack(language)["rules"]:
            if listed["severity"] not in SEVERITIES.get(listed["category"], ()):
                continue
            rule = _parse(listed["pattern"])
            if len(rule) == 1:
                kept = (
                    word
                    for word in rule[0].words
                    if len(word.text) >= SHORTEST_LISTED and word.text not in exceptions
                )
                rule = (Choice(frozenset(kept), optional=False),)
            yield rule
    yield from map(_parse, (*_ADDITIONS, *UNMISTAKABLE))


def _parse(pattern: str) -> Rule:
    return tuple(
        Choice(
            frozenset(
                Word(plain(word.rstrip("*")), is_stem=word.endswith("*"))
                for word in part.strip("()?").split("|")
            ),
            optional=part.endswith("?"),
        )
        for part in pattern.split()
    )
