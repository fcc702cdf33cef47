"""The rules of Calculation as immutable values. Standard library only, and no I/O."""

from .cards import PILES, RANKS, SEQUENCES, STOCK_CARDS, STOCK_SIZE, rank_label
from .deals import check_deal, parse_deal, shuffled_deal
from .errors import IllegalMove, InvalidDeal, InvalidMarks, InvalidView, MalformedMove
from .facts import Fact
from .layout import Layout
from .levels import FIRST_LEVELS, Level
from .marks import Mark, Marks, clashes, read_marks
from .moves import RESIGN, STOCK, UNDO, check_move
from .position import Position, Status
from .score import HINT_COST, Score
from .view import View
