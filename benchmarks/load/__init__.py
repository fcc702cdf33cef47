"""Signed-in players on real sockets against the real stack: `python -m benchmarks.load`."""
