from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from game.models import Game
from leaderboard.leagues.models import League
from leaderboard.tournaments.models import Tournament

from .base import ModeratorPage


class Log(ModeratorPage):
    """An object's own history goes out of reach with the object."""

    title = "Log: what moderators have done, and who invited whom"
    list_display = fields = ("action_time", "moderator", "subject", "deed")
    list_display_links = None
    list_select_related = ["user", "content_type"]
    ordering = ["-pk"]
    actions = None

    @admin.display(description="By")
    def moderator(self, entry: LogEntry) -> str:
        return str(entry.user)

    @admin.display(description="About")
    def subject(self, entry: LogEntry) -> str:
        # Looked up now, so that the log holds no name that a deletion would have to find.
        if entry.content_type == ContentType.objects.get_for_model(Game):
            games = Game.objects.filter(pk=entry.object_id).select_related("player", "deal")
            if game := games.first():
                return f"{game.player_name}, {game.deal}"
        for model in (League, Tournament):
            if entry.content_type == ContentType.objects.get_for_model(model):
                found = model.objects.filter(pk=entry.object_id or "").first()
                return f"{entry.object_repr}: {found or '(deleted)'}"
        return entry.object_repr

    @admin.display(description="Action")
    def deed(self, entry: LogEntry) -> str:
        # Links to sign up are all that a moderator deletes.
        return "Withdrawn." if entry.is_deletion() else entry.get_change_message()
