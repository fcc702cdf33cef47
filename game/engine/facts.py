"""What the engine, the advisor and reviews have to tell. `game.wording` puts it into words."""

from typing import Any


class Fact(dict[str, Any]):
    """A kind and its details, which are plain JSON. It is stored and sent as the dict that it is.

    Ranks are as in the notation. Piles and foundations count from 0.

    >>> Fact("starts_pile", rank="Q", pile=1)
    {'kind': 'starts_pile', 'rank': 'Q', 'pile': 1}
    """

    def __init__(self, kind: str, /, **details: Any) -> None:
        super().__init__(kind=kind, **details)
