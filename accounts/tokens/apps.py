from importlib import import_module

from django.apps import AppConfig


class TokensConfig(AppConfig):
    name = "accounts.tokens"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
