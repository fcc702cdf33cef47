from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leaderboard.leagues"

    def ready(self) -> None:
        import_module("leaderboard.leagues.receivers")
