from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leaderboard.ratings"

    def ready(self) -> None:
        import_module("leaderboard.ratings.receivers")
