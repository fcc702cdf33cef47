"""The supply of puzzles. Numba is loaded when one is first looked for."""
