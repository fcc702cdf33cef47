"""An account's email address, and the mail that goes to it."""
