"""Which deals there are, and when they open and close."""
