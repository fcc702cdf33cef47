"""Honest players of several strengths, and the grade of a deal. Numba is loaded at first use."""

from .grading import GRADES, grade
from .house import HOUSE_PLAYERS, HousePlayer, play_advisor, play_for_points
