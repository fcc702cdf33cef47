from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import IntegrityError, transaction

from accounts import changes
from accounts.forms import JUST_TAKEN, clean_free_name
from accounts.models import User
from accounts.tokens import bearers
from accounts.tokens.models import BY_OPERATOR


class Command(BaseCommand):
    help = "Make a bot account, which boards list apart from people, and print its token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="that no account has")
        parser.add_argument("--delete", action="store_true", help="delete it with its games")

    def handle(self, *args: Any, name: str, delete: bool, **options: Any) -> None:
        self.stdout.write(self._delete(name) if delete else self._create(name))

    def _create(self, name: str) -> str:
        if (taken := User.objects.named(name)) and taken.bot_account:
            raise CommandError(f"{taken} exists. The command `token` gives it another token.")
        try:
            with transaction.atomic():
                # Made new and never from a person's, so that no result changes sides.
                bot = User.objects.create_user(clean_free_name(name), bot_account=True)
                return bearers.issue(bot, BY_OPERATOR)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except IntegrityError as error:
            raise CommandError(JUST_TAKEN) from error

    def _delete(self, name: str) -> str:
        if not (bot := User.objects.named(name)) or not bot.bot_account:
            raise CommandError(f"No bot account is called {name}.")
        changes.delete(bot)
        return f"{bot} and its games are deleted."
