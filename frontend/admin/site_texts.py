from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import Truncator

from ..site_texts import current
from ..site_texts.models import Notice, SiteText
from .base import ModeratorPage


class TextPage(ModeratorPage):
    actions = ["withdraw"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save()
        transaction.on_commit(current.refresh)

    @admin.action(description="Withdraw the selected")
    def withdraw(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.log_deletions(request, rows)
        rows.delete()
        transaction.on_commit(current.refresh)
        self.message_user(request, "Withdrawn.")


class NoticeForm(forms.ModelForm[Notice]):
    def clean_ends_at(self) -> datetime:
        ends_at: datetime = self.cleaned_data["ends_at"]
        if ends_at <= timezone.now():
            raise forms.ValidationError("That time has passed in UTC.")
        return ends_at


class Notices(TextPage):
    title = "Notice: a new one replaces the last, and shows to everyone"
    form = NoticeForm
    list_display = fields = ("text", "ends_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.filter(ends_at__gt=timezone.now())

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        Notice.objects.filter(pk__lt=obj.pk).delete()


class SiteTexts(TextPage):
    """They speak for whoever runs the site, so they are a superuser's."""

    title = "Site texts: your own words on About and Privacy, and your terms"
    fields = ("place", "text")
    list_display = ("place", "beginning")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def beginning(self, row: SiteText) -> str:
        return Truncator(row.text).chars(100)
