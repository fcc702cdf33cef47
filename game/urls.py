from django.urls import path

from .views import replays, table

urlpatterns = [
    path("games/new/", table.new_game, name="new_game"),
    path("games/<str:game_id>/", table.table, name="game"),
    path("games/<str:game_id>/replay/", replays.replay, name="replay"),
]
