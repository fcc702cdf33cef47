"""Reading settings so that a typing mistake stops the start, with one line that names it."""

import ipaddress
import os

from django.core.exceptions import ImproperlyConfigured

_ON, _OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, options: tuple[str, ...], default: str) -> str:
    if (chosen := text(name, default).lower()) not in options:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(options)}.")
    return chosen


def flag(name: str, default: bool) -> bool:
    return choice(name, _ON + _OFF, str(default)) in _ON


def count(name: str, default: int, least: int) -> int:
    if not (written := text(name, str(default))).isdecimal() or int(written) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up.")
    return int(written)


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[str]:
    try:
        for word in words(name):
            if word != "*":
                ipaddress.ip_network(word)
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}.") from error
    return words(name)
