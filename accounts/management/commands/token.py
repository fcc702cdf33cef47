from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from accounts.models import User
from accounts.tokens import bearers
from accounts.tokens.models import BY_OPERATOR


class Command(BaseCommand):
    help = "Print a new token for the API and the sockets. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="of a player or a bot account")
        parser.add_argument("--revoke", action="store_true", help="revoke all of theirs instead")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        player = User.objects.named(name)
        if player is None or player.house_key:
            raise CommandError(f"No player or bot account is called {name}.")
        if revoke:
            count, _ = player.tokens.all().delete()
            self.stdout.write(f"Revoked {count} token{pluralize(count)} of {player}.")
            return
        try:
            self.stdout.write(bearers.issue(player, BY_OPERATOR))
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
