"""What an operator runs or reads: backups, health, logs and the demo."""
