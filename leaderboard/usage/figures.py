"""What a count of the site's use finds: numbers only, so that it can be stored."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Self

from game.engine.cards import STOCK_SIZE


@dataclass
class Day:
    """A UTC day."""

    date: date
    accounts: int = 0
    guests: int = 0
    sign_ups: int = 0
    newcomers: int = 0
    # Of this day's newcomers.
    back_after_day: int = 0
    back_after_week: int = 0
    # Of this day's daily. Without one there is no grade.
    grade: int | None = None
    daily_ended: int = 0
    daily_won: int = 0

    @property
    def players(self) -> int:
        return self.accounts + self.guests


@dataclass
class Usage:
    counted_at: datetime
    days: list[Day]  # oldest first, up to the day of the count
    players: int = 0
    sign_ups_without_game: int = 0
    # Newcomers in their first game, who are in none of the counts below.
    still_playing: int = 0
    # Newcomers by `Ending` and by `Step`. A stop is the step that was not taken.
    endings: Counter[str] = field(default_factory=Counter)
    coached_endings: Counter[str] = field(default_factory=Counter)
    steps: Counter[str] = field(default_factory=Counter)
    stops: Counter[str] = field(default_factory=Counter)
    # First games that were resigned or left, by the number of stock cards placed.
    left_after: list[int] = field(default_factory=lambda: [0] * (STOCK_SIZE + 1))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        counters = ("endings", "coached_endings", "steps", "stops")
        days = [Day(**day | {"date": date.fromisoformat(day["date"])}) for day in stored["days"]]
        fields: dict[str, Any] = stored | {name: Counter(stored[name]) for name in counters}
        fields |= {"counted_at": datetime.fromisoformat(stored["counted_at"]), "days": days}
        return cls(**fields)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"days": [vars(day) for day in self.days]}

    def is_over(self, day: Day, later: int = 0) -> bool:
        """Whether that day, or the one so many days later, had ended by the time of the count."""
        return day.date + timedelta(days=later) < self.days[-1].date
