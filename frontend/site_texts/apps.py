from django.apps import AppConfig


class SiteTextsConfig(AppConfig):
    name = "frontend.site_texts"
    verbose_name = "Notice and texts"
