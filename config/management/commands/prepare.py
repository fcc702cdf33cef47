from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from config.ops.data_folder import turn_to_prepare
from config.ops.health import has_unapplied_migrations
from solver_tasks import minting


class Command(BaseCommand):
    help = "Migrate the database and mint the few deals that a start needs."

    def handle(self, *args: Any, **options: Any) -> None:
        # Servers that start together would each run the same migration.
        with turn_to_prepare(settings.DATA_DIR):
            self._prepare()

    def _prepare(self) -> None:
        try:
            outdated = has_unapplied_migrations()
        except DatabaseError as error:
            raise CommandError(f"Cannot open the database: {error}") from error
        if outdated:
            self._say("Preparing the database ...")
            call_command("migrate", verbosity=0, interactive=False)
        minting.mint_essentials(self._say)
        connection.close()

    def _say(self, text: str) -> None:
        self.stderr.write(text, style_func=str)
