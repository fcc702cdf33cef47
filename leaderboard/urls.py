from django.urls import include, path
from django.views.generic import RedirectView

from .boards.periods import Span
from .views import archive, boards, home, levels, profiles, result, together

urlpatterns = [
    path("", home.home, name="home"),
    path("daily/", RedirectView.as_view(url="/daily/today/")),
    path("daily/<str:day>/", boards.daily, name="daily"),
    path("boards/", RedirectView.as_view(url="/daily/today/")),
    path("boards/week/", boards.summed, {"span": Span.WEEK}, name="week"),
    path("boards/week/<str:day>/", boards.summed, {"span": Span.WEEK}, name="week"),
    path("boards/month/", boards.summed, {"span": Span.MONTH}, name="month"),
    path("boards/month/<str:day>/", boards.summed, {"span": Span.MONTH}, name="month"),
    path("boards/all/", boards.summed, {"span": Span.ALL}, name="all_time"),
    path("levels/", levels.levels, name="levels"),
    path("levels/find/", levels.find, name="find_level_deal"),
    path("levels/<str:level>/<int:number>/", boards.level_deal, name="level_deal"),
    path("archive/", archive.month, name="archive"),
    path("archive/<int:year>/<int:month>/", archive.month, name="archive"),
    path("games/<str:game_id>/result/", result.result, name="result"),
    path("players/me/", profiles.mine, name="my_profile"),
    path("players/<int:player_id>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/<int:year>/<int:month>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/follow/", profiles.follow, name="follow"),
    path("players/<int:player_id>/unfollow/", profiles.unfollow, name="unfollow"),
    path("together/", together.together, name="together"),
    path("leagues/", include("leaderboard.leagues.urls")),
]
