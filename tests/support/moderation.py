"""Cases in the moderators' queue, and deals on which a copy is held."""

from game.engine.likeness import STARS
from game.moderation.models import Case

QUEUE = "/admin/queue/"


def with_lines(deal, **lines):
    """A factory's deal has none, so that a test can win it by its solution."""
    lines = {"solver": deal.solution, STARS: []} | lines
    deal.lines = {name: " ".join(moves) for name, moves in lines.items()}
    deal.save()
    return deal


def report(client, reason, **subject):
    fields = {name: getattr(each, "pk", each) for name, each in subject.items()}
    return client.post("/reports/", {"reason": reason, **fields})


def settle(moderator, verdict, case=None, **fields):
    """The queue's page afterwards."""
    case = case or Case.objects.waiting().get()
    return moderator.post(f"{QUEUE}{case.pk}/", {"verdict": verdict, **fields}, follow=True).text
