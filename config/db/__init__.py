"""The database's connections, timeouts, sequences and schema."""
