import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from config.ops import demo


class Command(BaseCommand):
    help = "Fill a scratch database with demo players, who really play the last few dailies."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=12, help="from 1 to 200")
        parser.add_argument("--days", type=int, default=21, help="dailies up to today's: 1 to 365")

    def handle(self, *args: Any, players: int, days: int, **options: Any) -> None:
        if not (1 <= players <= 200 and 1 <= days <= 365):
            raise CommandError("Choose 1 to 200 players and 1 to 365 days.")
        if demo.holds_real_players():
            raise CommandError(
                "This database holds real players, so it is left alone. "
                "Set CALCULATION_DATA_DIR to a new folder, and unset DATABASE_URL."
            )
        call_command("migrate", verbosity=0, interactive=False)
        first = demo.fill(players, days, lambda text: self.stderr.write(text, str))[0]
        password = secrets.token_urlsafe(9)
        first.set_password(password)
        first.save()
        self.stdout.write(f'Sign in as "{first.username}" with the password {password}')
