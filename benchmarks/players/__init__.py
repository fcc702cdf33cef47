"""Models of people, which only benchmarks and tests play."""
