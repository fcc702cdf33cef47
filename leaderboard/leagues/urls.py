from django.urls import path
from django.views.generic import RedirectView

from ..boards.periods import Span
from .views import invitations, managing, tables

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="together")),
    path("new/", managing.create, name="new_league"),
    path("join/<slug:token>/", invitations.invitation, name="league_invitation"),
    path("<slug:league_id>/", tables.table, name="league"),
    *(
        path(f"<slug:league_id>/{span}/<str:day>/", tables.table, {"span": span}, f"league_{span}")
        for span in (Span.DAY, Span.WEEK, Span.MONTH)
    ),
    path("<slug:league_id>/leave/", invitations.leave, name="leave_league"),
    path("<slug:league_id>/settings/", managing.settings, name="league_settings"),
    path("<slug:league_id>/link/renew/", managing.renew_link, name="renew_league_link"),
    path("<slug:league_id>/link/revoke/", managing.revoke_link, name="revoke_league_link"),
    path("<slug:league_id>/remove/<int:member_id>/", managing.remove, name="remove_from_league"),
    path(
        "<slug:league_id>/hand-over/<int:member_id>/", managing.hand_over, name="hand_league_over"
    ),
    path("<slug:league_id>/delete/", managing.delete, name="delete_league"),
]
