from django.urls import path

from . import views

urlpatterns = [
    path("games/new/", views.new_game, name="new_game"),
    path("games/<str:game_id>/", views.table, name="game"),
    path("games/<str:game_id>/replay/", views.replay, name="replay"),
]
