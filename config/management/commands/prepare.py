import time
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from config.db import connections
from config.env.data_folder import turn_to_prepare
from config.ops.health import has_unapplied_migrations
from game.service.child_process import ChildLost
from solver_tasks import minting
from solver_tasks.startup import Dealers


class Command(BaseCommand):
    help = "Migrate the database and mint the few deals that a start needs."

    def handle(self, *args: Any, **options: Any) -> None:
        self._began = time.monotonic()
        # Servers that start together would each run the same migration.
        with turn_to_prepare(settings.DATA_DIR), closing(Dealers()) as dealers:
            self._prepare(dealers)

    def _prepare(self, dealers: Dealers) -> None:
        try:
            outdated = has_unapplied_migrations()
        except DatabaseError as error:
            cause = connections.RAN_OUT if connections.have_run_out() else error
            raise CommandError(f"Cannot open the database: {cause}") from error
        if outdated:
            dealers.begin_loading()
            self._say("Preparing the database ...")
            call_command("migrate", verbosity=0, interactive=False)
        try:
            minting.mint_essentials(self._say, dealers.ask)
        except ChildLost as loss:
            raise CommandError(f"The process that deals was lost ({loss}). Try again.") from loss
        connection.close()

    def _say(self, text: str) -> None:
        self.stderr.write(f"[{time.monotonic() - self._began:2.0f} s] {text}", style_func=str)
