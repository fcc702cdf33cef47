from importlib import import_module

from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import pre_migrate
from django.utils.module_loading import autodiscover_modules

from .checks import public_site
from .db import sequences


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        autodiscover_modules("receivers")
        checks.register(public_site, "site", deploy=True)
        # Makes ours the default Celery app, which lower layers send tasks to by name.
        import_module("config.celery")
        # It is sent once for each app that has models, which this one has not.
        pre_migrate.connect(sequences.keep_through_migration, apps.get_app_config("accounts"))
