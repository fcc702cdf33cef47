from django.urls import include, path

from .admin import moderators_site
from .api import api

urlpatterns = [
    path("", include("leaderboard.urls")),
    path("", include("leaderboard.races.urls")),
    path("", include("leaderboard.live_play.urls")),
    path("", include("game.urls")),
    path("", include("frontend.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", moderators_site().urls),
    path("api/v1/", api.urls),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
