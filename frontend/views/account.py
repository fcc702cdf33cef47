from typing import Any

from allauth.account import views as allauth_views
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import export
from accounts.forms import JUST_TAKEN, DeletionForm, LoginForm, RenameForm
from accounts.models import User

from .parameters import account


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            if not User.objects.named_like(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", JUST_TAKEN)
            return self.form_invalid(form)


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm


def sends_email() -> bool:
    return bool(settings.EMAIL_URL)


def is_production() -> bool:
    return bool(settings.PRODUCTION)


class ResetSentView(allauth_views.PasswordResetDoneView):  # type: ignore[misc]
    extra_context = {"by_email": sends_email, "production": is_production}


def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "account/overview.html", {"user": account(request)})


def rename(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    renamed = User.objects.get(pk=account(request).pk)
    form = RenameForm(renamed, request.POST if request.method == "POST" else None)
    if form.is_valid():
        renamed.username = form.cleaned_data["username"]
        try:
            with transaction.atomic():
                renamed.save(update_fields=["username"])
        except IntegrityError:
            form.add_error("username", JUST_TAKEN)
        else:
            messages.success(request, "Your name is changed. Sign in with it from now on.")
            return redirect("account")
    return render(request, "account/rename.html", {"form": form})


@require_POST
def set_watchable(request: HttpRequest) -> HttpResponse:
    player = account(request)
    player.watchable = request.POST.get("watchable") == "on"
    player.save(update_fields=["watchable"])
    news = "Others can watch you play." if player.watchable else "Nobody can watch you play now."
    messages.success(request, news)
    return redirect("account")


@require_POST
def download_data(request: HttpRequest) -> HttpResponseBase:
    player = account(request)
    if not ratelimit.consume(request, action="export"):
        return render(request, "429.html", status=429)
    response = StreamingHttpResponse(export.as_json(player), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="calculation-data.json"'
    return response


def delete_account(request: HttpRequest) -> HttpResponse:
    player = User.objects.get(pk=account(request).pk)
    form = DeletionForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    # Each app clears or hands on its own rows when the account's deletion is signalled.
    player.delete()
    logout(request)
    messages.success(request, "Your account and its games are deleted.")
    return redirect("home")
