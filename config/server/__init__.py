"""The web process: uvicorn, its threads, the cache and static files."""
