from collections.abc import Callable
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse
from django.urls import path

from accounts.invitations.models import Invitation
from accounts.models import User
from game.models import Game

from ..site_texts.models import Notice, SiteText
from . import queue, usage
from .invitations import Invitations
from .log import Log
from .players import Players
from .results import Results
from .site_texts import Notices, SiteTexts


class ModeratorsSite(admin.AdminSite):
    site_header = site_title = f"{settings.SITE_NAME} moderation"
    index_title = "Players and results"
    index_template = "admin/moderation.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        return [
            path("queue/", self._page(queue.page), name="queue"),
            path("queue/<int:case_id>/", self.admin_view(queue.settle), name="settle"),
            path("usage/", self._page(usage.page), name="usage"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, {"waiting": queue.waiting_for(request).count()})

    def _page(self, view: Callable[[HttpRequest, dict[str, Any]], HttpResponse]) -> Any:
        """For a view that is given what the admin's own layout needs."""
        return self.admin_view(lambda request: view(request, self.each_context(request)))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Through the site's own sign-in, which limits wrong passwords."""
        return secure_admin_login(super().login)(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """With the limit of the site's own page, or the old password could be guessed here."""
        return rate_limit(action="change_password")(super().password_change)(request, extra_context)


def moderators_site() -> admin.AdminSite:
    site = ModeratorsSite()
    site.register(User, Players)
    site.register(Game, Results)
    site.register(Invitation, Invitations)
    site.register(LogEntry, Log)
    site.register(Notice, Notices)
    site.register(SiteText, SiteTexts)
    return site
