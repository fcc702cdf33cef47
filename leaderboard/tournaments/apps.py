from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "leaderboard.tournaments"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
