from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django import forms
from django.contrib import admin, messages
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts import changes, reauthentication
from accounts.forms import clean_free_name
from accounts.models import User
from game.moderation import cases
from game.moderation.models import Reason

from ..views.account.reauthenticate import redirect_to_reauthenticate
from .base import ModeratorPage, named, within_reach


class PlayerForm(forms.ModelForm[User]):
    def clean_username(self) -> str:
        return clean_free_name(self.cleaned_data["username"], self.instance, vouched=True)


class Players(ModeratorPage):
    title = "Players: tick some, then choose an action"
    form = PlayerForm
    list_display = ["username", "email", "standing", "is_staff", "date_joined", "results"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ("email", "standing", "date_joined", "last_login", "results")
    fields = ("username", *readonly_fields)
    actions = ["ban", "lift_ban", "issue_reset_link"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return within_reach(request, User.objects.filter(house_key=None).order_by(*self.ordering))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        return found | queryset & named(search_term), False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        changes.rename(obj, obj.username, by_moderator=True)
        if form.has_changed():
            cases.uphold(Reason.NAME, obj)

    def construct_change_message(self, request: HttpRequest, form: Any, *rest: Any) -> Any:
        return "Renamed this player." if form.has_changed() else []

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except (IntegrityError, User.DoesNotExist):
            messages.error(request, "That name was taken, or the account deleted, a moment ago.")
            return redirect("admin:accounts_user_changelist")

    @admin.display(ordering="is_active")
    def standing(self, player: User) -> str:
        if not player.is_active:
            return "Banned"
        return "Bot account" if player.bot_account else "Playing"

    @admin.display(description="Results")
    def results(self, player: User) -> str:
        address = reverse("admin:game_game_changelist", query={"player": player.pk})
        return format_html('<a href="{}">Results</a>', address)

    @admin.action(description="Ban the selected players")
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self._apply(request, players.exclude(pk=request.user.pk or 0), changes.ban, "Banned")

    @admin.action(description="Lift the ban on the selected players")
    def lift_ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self._apply(request, players, changes.lift_ban, "Lifted the ban on")

    @admin.action(description="Issue a password-reset link")
    def issue_reset_link(self, request: HttpRequest, players: QuerySet[User]) -> Any:
        # Or whoever found a moderator's browser signed in could take any account.
        if not reauthentication.is_fresh(request):
            self.message_user(request, "Show that it is you, then choose the action again.")
            return redirect_to_reauthenticate(request)
        for player in players:
            if player == request.user:
                messages.error(request, "Use Change password for your own.")
            elif not player.is_active:
                messages.error(request, f"Lift the ban on {player} first.")
            elif player.bot_account:
                messages.error(request, f"{player} is a bot: it has tokens.")
            else:
                key = f"{user_pk_to_url_str(player)}-{default_token_generator.make_token(player)}"
                link = get_adapter(request).get_reset_password_from_key_url(key)
                self.log_change(request, player, "Issued a password-reset link.")
                self.message_user(request, f"For {player} alone, good once within 3 days: {link}")
        return None

    def _apply(
        self,
        request: HttpRequest,
        players: QuerySet[User],
        change: Callable[[User], None],
        done: str,
    ) -> None:
        for player in players:
            try:
                # Together, or a deletion in between would leave the name in the log.
                with transaction.atomic():
                    change(player)
                    self.log_change(request, player, f"{done} this player.")
            except User.DoesNotExist:
                messages.warning(request, f"{player} has deleted the account.")
                continue
            self.message_user(request, f"{done} {player}.")
