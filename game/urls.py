from django.urls import path

from .views import comparisons, deals, replays, table

DEAL = "deals/<str:kind>/<str:level>/<int:number>"

urlpatterns = [
    path("games/new/", table.new_game, name="new_game"),
    path("games/<str:game_id>/", table.table, name="game"),
    path("games/<str:game_id>/replay/", replays.replay, name="replay"),
    path("games/<str:game_id>/record/", replays.record, name="record"),
    path("games/<str:game_id>/fork/", replays.fork, name="fork"),
    path("games/<str:game_id>/compare/", comparisons.choose, name="choose_comparison"),
    path("games/<str:game_id>/compare/<str:other_id>/", comparisons.compare, name="compare"),
    path(f"{DEAL}/solution/", deals.solution, name="solution"),
    path(f"{DEAL}/solution/fork/", deals.fork_solution, name="fork_solution"),
    path(f"{DEAL}/field/", deals.field, name="field"),
]
