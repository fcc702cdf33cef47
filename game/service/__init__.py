"""What every request meets: who asks, limits, refusals, metrics and the task queues."""
