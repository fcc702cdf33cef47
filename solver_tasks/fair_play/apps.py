from importlib import import_module

from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "solver_tasks.fair_play"
    verbose_name = "Fair play"

    def ready(self) -> None:
        import_module("solver_tasks.fair_play.receivers")
