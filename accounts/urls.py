from django.urls import include, path

from . import views

urlpatterns = [
    path("", views.account, name="account"),
    path("name/", views.rename, name="account_rename"),
    path("watching/", views.set_watchable, name="account_watchable"),
    path("export/", views.download_data, name="account_export"),
    path("delete/", views.delete_account, name="account_delete"),
    path("signup/", views.SignupView.as_view()),
    path("login/", views.LoginView.as_view()),
    path("", include("allauth.urls")),
]
