"""The catalogues: which messages the source has, and their compiled translations."""
