"""What a moderator can do about a case. Each raises a `ValidationError` that says why not."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.http import HttpRequest

from accounts import changes
from accounts.forms import clean_free_name
from accounts.models import User
from game import play
from game.models import Game
from game.moderation import cases
from game.moderation.models import Case, Reason
from leaderboard.leagues import owning
from leaderboard.leagues.forms import NameField

SETTLED = "That case has been settled or has changed. Nothing was done."


def answerable(case: Case) -> User | None:
    if case.league:
        return case.league.owner
    return case.tournament.organiser if case.tournament else case.player


def offered(case: Case) -> list[str]:
    """To clear is to dismiss what a check found, so a page drawn before it did cannot."""
    verdicts = ["clear" if case.flagged else "dismiss"]
    if case.reason == Reason.NAME:
        verdicts.append("rename")
    elif case.game and not case.game.is_playing and (case.game.ranked or case.game.held):
        verdicts.append("take_off")
    if (player := answerable(case)) and player.is_active:
        verdicts.append("ban")
    return verdicts


def give(request: HttpRequest, case: Case) -> str:
    """Carry out the verdict in the form, whole or not at all, and say what was done."""
    if (verdict := request.POST.get("verdict")) not in (possible := offered(case)):
        raise ValidationError(SETTLED)
    try:
        with transaction.atomic():
            if verdict in ("clear", "dismiss"):
                return _dismiss(request, case)
            # A ban alone would leave the name or the result on the boards.
            done = [_rename(request, case)] if "rename" in possible else []
            done += [_take_off(request, case)] if "take_off" in possible else []
            done += [_ban(request, case)] if verdict == "ban" else []
            cases.uphold(Reason(case.reason), case.subject)
    except (IntegrityError, ObjectDoesNotExist):
        raise ValidationError("That name was taken, or its owner deleted, a moment ago.") from None
    return " ".join(done)


def _dismiss(request: HttpRequest, case: Case) -> str:
    # Releasing a game closes its case.
    if not (play.release(case.game) if case.game and case.game.held else cases.dismiss(case)):
        raise ValidationError(SETTLED)
    if case.reason == Reason.NAME:
        return _log(request, case.subject, "Accepted the name.")
    deed = "Cleared." if case.flagged else f"Dismissed the reports of {case.reason}."
    return _log(request, case.subject, deed)


def _rename(request: HttpRequest, case: Case) -> str:
    typed = request.POST.get("name", "")
    name = clean_free_name(typed, case.player) if case.player else NameField("").clean(typed)
    if name == str(case.subject):
        raise ValidationError("That is the name that it has. Type another.")
    if case.player:
        changes.rename(case.player, name, by_moderator=True)
        case.player.username = name
    elif case.league:
        owning.rename(case.league, name)
    elif case.tournament:
        case.tournament.name = name
        case.tournament.save(update_fields=["name"])
    _log(request, case.subject, f"Renamed this {case.about}.")
    return f"Renamed to {name}."


def _take_off(request: HttpRequest, case: Case) -> str:
    if not (case.game and play.take_off(case.game)):
        raise ValidationError(SETTLED)
    return _log(request, case.game, "Taken off the boards.")


def _ban(request: HttpRequest, case: Case) -> str:
    if (player := answerable(case)) is None or player == request.user:
        raise ValidationError("You cannot ban yourself.")
    changes.ban(player)
    _log(request, player, "Banned this player.")
    return f"Banned {player}."


def _log(request: HttpRequest, subject: Model, deed: str) -> str:
    # Deleting an account clears its name from the log. Other names are looked up by its page.
    label = str(subject) if isinstance(subject, User) else f"A {subject._meta.verbose_name}"
    LogEntry.objects.create(
        user_id=request.user.pk or 0,
        content_type=ContentType.objects.get_for_model(subject),
        object_id=str(subject.pk),
        object_repr=label,
        action_flag=CHANGE,
        change_message=deed,
    )
    return f"{subject.player_name if isinstance(subject, Game) else subject}: {deed}"
