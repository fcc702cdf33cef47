import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from game.study.records import BadMove, InvalidRecord, play_record, read_record
from solver_tasks.management.files import read_input


class Command(BaseCommand):
    help = "Play a game record through the engine: its result, or its first illegal move, as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a record as downloaded, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            record = read_record(read_input(file))
            position = play_record(record)
        except InvalidRecord as error:
            self._answer(result="invalid", error=str(error))
            raise CommandError(error) from error
        except BadMove as error:
            line, move = error.word.line, error.word.text[:12]
            self._answer(result="illegal", number=error.number, move=move, error=str(error))
            raise CommandError(f"line {line}: move {error.number}, {move!r}: {error}") from error
        self._answer(
            result=position.status,
            score=position.score(record.hints).total,
            home=position.layout.home,
            moves=len(record.moves),
        )

    def _answer(self, **fields: Any) -> None:
        self.stdout.write(json.dumps(fields))
