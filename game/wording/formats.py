"""Dates, numbers, places and lists as the active language writes them, mostly by Unicode's CLDR."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import cache, lru_cache

from babel import Locale, dates, lists, numbers
from django.utils.translation import get_language, gettext, pgettext, to_locale

# The fields of each way to write a day. The language gives their order and punctuation.
DAYS = {
    "short": "MMMd",
    "dated": "yMMMd",
    "weekday": "MMMMEEEEd",
    "month": "yMMMM",
}


def locale() -> Locale:
    return _locale(get_language())


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(to_locale(language))


def day(when: date, style: str = "short") -> str:
    """
    >>> [day(date(2027, 1, 2), style) for style in (*DAYS, "full")]
    ['2 Jan', '2 Jan 2027', 'Saturday 2 January', 'January 2027', 'Saturday, 2 January 2027']
    """
    if style == "full":
        return dates.format_date(when, "full", locale())
    return _written(DAYS[style], when, get_language())


@lru_cache(maxsize=1000, typed=True)
def _written(fields: str, when: date, language: str) -> str:
    return dates.format_skeleton(fields, when, UTC, locale=_locale(language))


def days(first: date, last: date, style: str = "short") -> str:
    return dates.format_interval(first, last, DAYS[style], locale=locale())


def moment(when: datetime, dated: bool = False) -> str:
    """
    >>> moment(datetime(2027, 1, 2, 14, 5, tzinfo=UTC))
    'Sat 14:05 UTC'
    """
    fields = ("MMMEd", "Hm") if dated else ("EHm",)
    written = (_written(each, when, get_language()) for each in fields)
    return " ".join([*written, "UTC"])


def number(value: float, decimals: int = 0) -> str:
    """
    >>> number(12345), number(2.25, 1)
    ('12,345', '2.2')
    """
    # Babel takes long over the commonest case.
    if type(value) is int and 0 <= value < 1000 and not decimals:
        return str(value)
    pattern = locale().decimal_formats[None].pattern.partition(".")[0]
    return numbers.format_decimal(value, f"{pattern}.{'0' * decimals}".rstrip("."), locale())


def percentage(whole: int | str) -> str:
    # Translators: a percentage. Put a no-break space before the sign if your language does.
    return gettext("{number}%").format(number=whole)


def ordinal(place: int) -> str:
    """A place on a board.

    >>> ordinal(1), ordinal(12), ordinal(1023)
    ('1st', '12th', '1,023rd')
    """
    # Translators: a place on a leaderboard, which stands alone and in sentences. The context names
    # a class of ordinals in Unicode's CLDR. Most languages have one class: give all four alike.
    other = pgettext("place, other", "{number}th")
    forms = {
        "one": pgettext("place, one", "{number}st"),
        "two": pgettext("place, two", "{number}nd"),
        "few": pgettext("place, few", "{number}rd"),
    }
    return forms.get(locale().ordinal_form(place), other).format(number=number(place))


def listed(items: Sequence[str], either: bool = False) -> str:
    """
    >>> listed(["7", "10", "king"]), listed(["7", "8"], either=True)
    ('7, 10 and king', '7 or 8')
    """
    return lists.format_list(list(items), "or" if either else "standard", locale())


def notation(text: str) -> str:
    """In a right-to-left sentence "+2" would turn into "2+"."""
    is_turned = locale().text_direction == "rtl"
    return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if is_turned else text
