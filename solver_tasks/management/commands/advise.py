import json
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from game import advisor
from game.advisor import Goal, advisor_for
from game.engine import Fact, InvalidMarks, InvalidView, read_marks
from game.engine.view_reader import read_view
from game.wording import say


class Command(BaseCommand):
    help = "Advise on views: one a line on standard input, a JSON line each out."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--goal",
            choices=[goal.value for goal in Goal],
            default=Goal.WIN,
            help="play for the likeliest win, as hints do, or for the highest expected score",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        advisor.warm()
        invalid = 0
        for number, line in enumerate(sys.stdin.buffer, start=1):
            if not line.strip():
                continue
            try:
                answer = _advise(line, options["goal"])
            except (InvalidView, InvalidMarks) as error:
                invalid += 1
                reason = say(*error.args)
                self.stderr.write(f"line {number}: {reason}")
                answer = {"move": None, "reason": reason, "chance": 0, "error": "invalid"}
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
        if invalid:
            raise CommandError(f"{invalid} of the views could not be read.")


def _advise(line: bytes, goal: Goal) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise InvalidView(Fact("not_json")) from None
    view = read_view(data)
    marks = None if data.get("marks") is None else read_marks(data["marks"], view.piles)
    if not view.card_moves:
        won = not any(view.piles)
        reason = "The game is won." if won else "No card can move."
        blank = [[None] * len(pile) for pile in view.piles]
        return {"move": None, "reason": reason, "chance": int(won), "marks": blank, "mark": None}
    advice = advisor_for(goal, view.level).advise(view, marks)
    return {
        "move": advice.move,
        "reason": say(*advice.reason),
        "chance": advice.chance,
        "marks": advice.marks,
        "mark": advice.mark,
    }
