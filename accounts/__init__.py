import config.moved  # noqa: F401 (keeps released import paths working)
