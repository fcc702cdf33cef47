from django.urls import path
from django.views.generic import RedirectView

from .views import archive, boards, home, levels, result

urlpatterns = [
    path("", home.home, name="home"),
    path("daily/", RedirectView.as_view(url="/daily/today/")),
    path("daily/<str:day>/", boards.daily, name="daily"),
    path("levels/", levels.levels, name="levels"),
    path("levels/find/", levels.find, name="find_level_deal"),
    path("levels/<str:level>/<int:number>/", boards.level_deal, name="level_deal"),
    path("archive/", archive.month, name="archive"),
    path("archive/<int:year>/<int:month>/", archive.month, name="archive"),
    path("games/<str:game_id>/result/", result.result, name="result"),
]
