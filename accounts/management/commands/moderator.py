from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.models import User


class Command(BaseCommand):
    help = "Let a player moderate at /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="of a player who has signed up")
        parser.add_argument("--revoke", action="store_true", help="take the right away")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        player = User.objects.named(name)
        if player is None or player.is_bot:
            raise CommandError(f"No player is called {name}. Sign up first.")
        player.is_staff = not revoke
        player.save(update_fields=["is_staff"])
        self.stdout.write(f"{player} is {'no longer ' * revoke}a moderator.")
