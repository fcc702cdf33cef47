import config.moved  # keeps released import paths working
