"""Log lines, as text or JSON, that hold no secret and no face-down card."""

import json
import logging
import re
from datetime import UTC, datetime

from django.conf import settings

_REDACTIONS = [
    # A database error may quote the row that it refused: a deal, or its solution.
    (re.compile(r"\b[A2-9TJQK]{20,}\b"), "[cards]"),
    (re.compile(r"DETAIL:.*"), "DETAIL: [row]"),
    (re.compile(r"(://[^/\s:@]*):[^/\s@]+@"), r"\1:[secret]@"),
    (re.compile(r"\bcalc_[A-Za-z0-9]{40}"), "[secret]"),
    # Addresses that are keys in themselves.
    (re.compile(r"(/(?:reset/key|confirm-email|join|invitations|races)/)[^/\s<]+"), r"\1[secret]"),
    (re.compile(r"(/reminders/stop/)\w+"), r"\1[secret]"),
]


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": redact(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = redact(self.formatException(record.exc_info))
        return json.dumps(line)


class WithoutRepeats(logging.Filter):
    """Lets each message through once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._last_seen: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created - self._last_seen.get(record.msg, 0) < 60:
            return False
        self._last_seen[record.msg] = record.created
        return True


def redact(text: str) -> str:
    for pattern, replacement in _REDACTIONS:
        text = pattern.sub(replacement, text)
    return text.replace(settings.SECRET_KEY, "[secret]")
