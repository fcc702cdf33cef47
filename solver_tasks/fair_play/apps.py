from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "solver_tasks.fair_play"
    verbose_name = "Fair play"
