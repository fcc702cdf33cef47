"""Long work in steps that are saved, so that a run which is stopped goes on where it was."""

import hashlib
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

SECONDS_BETWEEN_SAVES = 30

Rng: TypeAlias = np.random.Generator | random.Random


class Steps:
    """Runs the stages of one training. Without a folder, nothing is saved."""

    def __init__(self, folder: Path | None = None, *, progress: bool = False) -> None:
        self.folder, self.progress = folder, progress
        self.note = ""  # shown beside the progress bar
        self._files: list[Path] = []

    def batches(
        self, name: str, games: int, size: int, rng: Rng, *arrays: NDArray[Any]
    ) -> Iterator[range]:
        """The games of a stage that are still to play, `size` at a time.

        The generator and the arrays must hold all that the stage reads and changes. They are
        restored in place, and only from a run in which they began the same.
        """
        file = self._file(f"{name} {games} {size} {_state_of(rng)}", arrays)
        played = _restore(file, rng, arrays) if file and file.exists() else 0
        saved_at, self.note = time.monotonic(), ""
        with tqdm(desc=name, total=games, initial=played, disable=not self.progress) as bar:
            for start in range(played, games, size):
                batch = range(start, min(start + size, games))
                yield batch
                is_due = time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES
                if file and (is_due or batch.stop == games):
                    _save(file, batch.stop, rng, arrays)
                    saved_at = time.monotonic()
                bar.set_postfix_str(self.note, refresh=False)
                bar.update(len(batch))

    def discard(self) -> None:
        """Remove this run's files, once its result is written."""
        for file in self._files:
            file.unlink(missing_ok=True)
        if self.folder and self.folder.is_dir() and not any(self.folder.iterdir()):
            self.folder.rmdir()

    def _file(self, recipe: str, arrays: tuple[NDArray[Any], ...]) -> Path | None:
        if not self.folder:
            return None
        digest = hashlib.sha256(recipe.encode())
        for array in arrays:
            digest.update(array.tobytes())
        self._files.append(self.folder / f"{digest.hexdigest()[:16]}.npz")
        return self._files[-1]


def _state_of(rng: Rng) -> str:
    if isinstance(rng, np.random.Generator):
        return json.dumps(rng.bit_generator.state)
    return json.dumps(rng.getstate())


def _save(file: Path, played: int, rng: Rng, arrays: tuple[NDArray[Any], ...]) -> None:
    file.parent.mkdir(exist_ok=True)
    draft = file.with_suffix(".draft.npz")
    np.savez(draft, *arrays, allow_pickle=False, played=played, dice=_state_of(rng))
    draft.replace(file)


def _restore(file: Path, rng: Rng, arrays: tuple[NDArray[Any], ...]) -> int:
    with np.load(file, allow_pickle=False) as saved:
        for index, array in enumerate(arrays):
            array[...] = saved[f"arr_{index}"]
        state = json.loads(saved["dice"].item())
        if isinstance(rng, np.random.Generator):
            rng.bit_generator.state = state
        else:
            rng.setstate((state[0], tuple(state[1]), state[2]))
        return int(saved["played"])
