from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView, TemplateView

from . import views

urlpatterns = [
    path("how-to-play/", views.how_to_play, name="how_to_play"),
    path("tutorial/", TemplateView.as_view(template_name="learn/tutorial.html"), name="tutorial"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("img/icon-192.png"))),
]
