"""The page of an account's address. It says what became of every mail that was asked for."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import reauthentication
from accounts.forms import EmailForm, EmailRemovalForm
from accounts.mail import addresses
from accounts.models import User

from ..parameters import account
from .reauthenticate import redirect_to_reauthenticate


def can_mail() -> bool:
    """Outside production, mail goes to the console if nowhere else."""
    return bool(settings.EMAIL_URL) or not settings.PRODUCTION


@require_http_methods(["GET", "HEAD", "POST"])
def address_page(request: HttpRequest) -> HttpResponse:
    player = account(request)
    if not ratelimit.consume(request, action="manage_email"):
        return render(request, "429.html", status=429)
    if "action_send" in request.POST:
        messages.info(request, _ask_to_confirm(request))
        return redirect("account_email")
    if "action_cancel" in request.POST:
        addresses.drop_pending(player)
        messages.success(request, _("Your address stays as it is."))
        return redirect("account_email")
    # The forms ask for the password, if there is one.
    may_change = player.has_usable_password() or reauthentication.is_fresh(request)
    is_removal = "action_remove" in request.POST or "remove" in request.GET
    if not may_change and (is_removal or request.method == "POST"):
        return redirect_to_reauthenticate(request)
    return _remove(request, player) if is_removal else _change(request, player, may_change)


def _change(request: HttpRequest, player: User, may_change: bool) -> HttpResponse:
    form = EmailForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        addresses.enter(player, form.cleaned_data["email"])
        is_pending = addresses.pending(player) is not None
        news = _("The new address is noted.") if is_pending else _("Your address is saved.")
        messages.success(request, f"{news} {_ask_to_confirm(request)}")
        return redirect("account_email")
    context = {
        "form": form,
        "is_confirmed": addresses.is_confirmed(player),
        "pending": addresses.pending(player),
        "can_mail": can_mail(),
        "may_change": may_change,
    }
    return render(request, "account/email_change.html", context)


def _remove(request: HttpRequest, player: User) -> HttpResponse:
    if not player.email:
        return redirect("account_email")
    form = EmailRemovalForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "pending": addresses.pending(player)}
        return render(request, "account/email_remove.html", context)
    addresses.remove(player, form.cleaned_data["email"].lower())
    messages.success(request, _("That address is removed."))
    return redirect("account_email")


def _ask_to_confirm(request: HttpRequest) -> str:
    """Mail a link if one is needed and may be sent. Returns what happened."""
    if (address := addresses.newest(account(request))) is None:
        return _("Enter an address first.")
    if address.verified:
        # Translators: "it" is an email address.
        return _("It is confirmed already.")
    if not can_mail():
        # Translators: "it" is an email address.
        return _("This server sends no email, so it cannot be confirmed.")
    if not ratelimit.consume(request, action="confirm_email", key=str(address.pk)):
        return _("A link was sent a moment ago. You can ask for another in three minutes.")
    if not ratelimit.consume(request, action="confirmation_mails", key=address.email):
        return _("No link was sent: the limit is 10 an hour. Try again later.")
    address.send_confirmation(request)
    if settings.EMAIL_URL:
        # Translators: "it" is an email address.
        return _("A link to confirm it is on its way.")
    # Translators: "it" is an email address.
    return _("This server sends no email: the link to confirm it went to the server's console.")
