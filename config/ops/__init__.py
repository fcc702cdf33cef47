"""What an operator sets, runs or reads."""
