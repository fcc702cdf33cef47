from importlib import import_module

from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "game.learn"

    def ready(self) -> None:
        import_module("game.learn.receivers")
