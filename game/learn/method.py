"""The method that the strategy page teaches. `benchmarks/players/method.py` plays it."""

from ..themes import Theme

# In the order of use, each under the theme whose lesson explains it.
RULES = {
    Theme.HOLDING: (
        "Play home every card you can, shortest foundation first, "
        "but never to a place that another card is marked for."
    ),
    Theme.KINGS: "Keep pile D for kings until all four are out, unless nothing else fits.",
    Theme.ACROSS: (
        "Park with a mark that fits: on an empty pile, "
        "or else on the card that is fewest columns away in the planner."
    ),
    Theme.JOBS: "Between equal choices, take the mark that is furthest right in the planner.",
    Theme.REMARKING: (
        "If nothing fits, give a parked card of the same rank another mark, and try again."
    ),
}
