"""Exact answers, which need no network: what can still clear, and which cards are to blame."""
