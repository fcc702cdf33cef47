from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.invitations.models import Invitation
from accounts.mail import site_address

from .base import ModeratorPage


class Invitations(ModeratorPage):
    title = "Invitations: anyone with one of these links can sign up"
    fields = ("note", "expires_at")
    list_display_links = None
    list_select_related = ["made_by"]
    ordering = ["-pk"]
    actions = ["withdraw"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.objects.good().order_by(*self.ordering)

    def get_list_display(self, request: HttpRequest) -> Any:
        def link(invitation: Invitation) -> str:
            # A phone copies a link with a long press, however much of it is on screen.
            address = site_address.of(request) + invitation.get_absolute_url()
            return format_html('<a href="{0}">{0}</a>', address)

        return ["note", link, "expires_at", "made_by"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        # Only the list shows the link.
        return super().add_view(request, form_url, {"show_save_and_continue": False})

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.made_by = request.user
        obj.save()

    @admin.action(description="Withdraw the selected links")
    def withdraw(self, request: HttpRequest, invitations: QuerySet[Invitation]) -> None:
        self.log_deletions(request, invitations)
        invitations.delete()
        self.message_user(request, "Withdrawn. Those who have signed up keep their accounts.")
