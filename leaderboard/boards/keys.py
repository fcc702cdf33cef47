"""The names under which boards are stored. Each has a twin that leaves out hinted games."""

DEAL_PREFIX = "deal:"
TOURNAMENT_PREFIX = "event:"
BOTS_PREFIX = "bots:"
UNHINTED_SUFFIX = ":unhinted"


def of_deal(deal_id: int) -> str:
    return f"{DEAL_PREFIX}{deal_id}"


def of_tournament(tournament_id: str) -> str:
    return f"{TOURNAMENT_PREFIX}{tournament_id}"


def of_bots(key: str) -> str:
    """Where a deal's or a period's board keeps bot accounts."""
    return BOTS_PREFIX + key


def unhinted(key: str) -> str:
    return key + UNHINTED_SUFFIX


def group_of(deal_id: int) -> str:
    """Where changes to a deal's board are announced."""
    return f"board.{deal_id}"
