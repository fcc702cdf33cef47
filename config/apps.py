from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Makes ours the default Celery app, which lower layers send tasks to by name.
        import_module("config.celery")
