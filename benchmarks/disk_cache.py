import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Kept:
    """Slow results by name, saved as they come if there is a folder to save them in."""

    def __init__(self, folder: Path | None, name: str) -> None:
        self._path = folder and folder / f"{name}.jsonl"
        lines = self._path.read_text().splitlines() if self._path and self._path.exists() else []
        self._results: dict[str, Any] = dict(map(json.loads, lines))

    def get(self, name: str, work_out: Callable[[], Any]) -> Any:
        if name not in self._results:
            self._results[name] = work_out()
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a") as file:
                    print(json.dumps([name, self._results[name]]), file=file)
        return self._results[name]
