import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from game.engine import InvalidDeal, Level, Position, parse_deal
from game.text_files import content_lines, looks_like_deal
from game.wording import say
from solver_tasks import solver
from solver_tasks.management.files import read_input


class Command(BaseCommand):
    help = "Solve deals with the stock known: a deal a line in, a JSON line each out."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a text file of deals, or - for standard input")
        parser.add_argument("--seconds", type=float, help="the time allowed for each deal")
        parser.add_argument(
            "--level",
            choices=[level.value for level in Level],
            default=Level.CLASSIC,
            help="expert has three piles",
        )

    def handle(self, *args: Any, file: str, seconds: float | None, **options: Any) -> None:
        if seconds is not None and not seconds > 0:
            raise CommandError("--seconds must be above 0.")
        budget: dict[str, Any] = {} if seconds is None else {"seconds": seconds}
        lines = self._below_the_title(list(content_lines(read_input(file))))
        invalid = 0
        for number, text in lines:
            try:
                deal = parse_deal(text)
            except InvalidDeal as error:
                invalid += 1
                reason = say(*error.args)
                self.stderr.write(f"line {number}: {reason}")
                self._answer(deal=text, result="invalid", moves=[], error=reason)
            else:
                solution = solver.solve(Position.start(deal, Level(options["level"])), **budget)
                self._answer(deal=deal, result=solution.result, moves=solution.moves)
        if invalid:
            raise CommandError(f"{invalid} of {len(lines)} deals could not be read.")

    def _below_the_title(self, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
        if not lines:
            raise CommandError("The input holds no deals.")
        first = next((i for i, (_, text) in enumerate(lines) if looks_like_deal(text)), 0)
        for number, _ in lines[:first]:
            self.stderr.write(f"Taking line {number} for a title.", style_func=str)
        return lines[first:]

    def _answer(self, **fields: Any) -> None:
        self.stdout.write(json.dumps(fields))
        self.stdout.flush()
