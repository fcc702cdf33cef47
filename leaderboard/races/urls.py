from django.urls import path

from . import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/deals/<str:level>/<int:number>/", views.room_of_deal, name="race_deal"),
    path("races/<str:race_id>/", views.room, name="race"),
    path("races/<str:race_id>/standing/", views.standing, name="race_standing"),
    path("races/<str:race_id>/join/", views.join, name="join_race"),
    path("races/<str:race_id>/leave/", views.leave, name="leave_race"),
    path("races/<str:race_id>/remove/<int:player_id>/", views.remove, name="remove_racer"),
    path("races/<str:race_id>/start/", views.start, name="start_race"),
    path("races/<str:race_id>/rematch/", views.rematch, name="rematch"),
]
