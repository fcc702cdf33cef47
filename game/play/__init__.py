"""All that starts or changes a game. Callers have already asked `game.access` who may do what."""

from .deadlines import expire_batch, expire_overdue
from .hinting import charge_hint, had_hint_lately, kept_advice
from .marking import mark_all, mark_card
from .results import put_back, release, take_off
from .seen_deals import adopt_guest, games_at_stake, note_stock_shown, purge_guests
from .starting import record_house_game, start, start_daily, start_fork, start_level
from .turns import Turn, legal_moves, move, plain_move, reload, settle
