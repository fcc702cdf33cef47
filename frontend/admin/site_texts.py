def register(site):
    pass
