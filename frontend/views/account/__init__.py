"""Signing in, and an account's own pages."""
