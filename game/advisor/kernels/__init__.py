"""The compiled inner loops, shared by the advisor, the solver and training."""
