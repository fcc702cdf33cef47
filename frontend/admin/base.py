"""The base of the moderators' pages. Any staff account is a moderator."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import User


def named(search_term: str) -> QuerySet[User]:
    """For every search by name: the database's own ignores case only in ASCII on SQLite."""
    return User.objects.matching(search_term) | User.objects.named_like(search_term)


class ModeratorPage(admin.ModelAdmin[Any]):
    """Lists and actions only: nothing is added or deleted here, as that would bypass the rules."""

    list_per_page = 50
    show_full_result_count = False
    title: str

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.title})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any column can be filtered from the address, and so read out: a log of
        # moves on an open daily, or a password's hash.
        return lookup in ("show", "player", "is_active__exact", "is_staff__exact")
