from django.urls import path

from . import views

urlpatterns = [
    path("challenges/<str:game_id>/", views.challenge, name="challenge"),
    path("playing-now/<int:number>/", views.playing_now, name="playing_now"),
]
