"""Background work: Celery's worker and beat, and the thread that sends mail."""
