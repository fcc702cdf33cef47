"""The page of an account's address. It says what became of every mail that was asked for."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import addresses
from accounts.forms import EmailForm

from .parameters import account


def sends_email() -> bool:
    return bool(settings.EMAIL_URL)


def is_production() -> bool:
    return bool(settings.PRODUCTION)


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    form_class = EmailForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        player = account(self.request)
        return {
            "form": kwargs.get("form") or self.get_form(),
            "address": addresses.of(player),
            "pending": addresses.left_pending(player),
            "can_mail": sends_email() or not is_production(),
        }

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "action_send" in request.POST:
            messages.info(request, _ask_to_confirm(request))
        elif "action_remove" in request.POST:
            player = account(request)
            # An old page may name an address that has been replaced since.
            kept = (
                ""
                if request.POST.get("email", "").lower() == player.email.lower()
                else player.email
            )
            addresses.change(player, kept)
            messages.success(request, "That address is removed.")
        else:
            return super().post(request, *args, **kwargs)
        return redirect("account_email")

    def form_valid(self, form: EmailForm) -> HttpResponse:
        addresses.change(account(self.request), form.cleaned_data["email"])
        messages.success(self.request, f"Your address is saved. {_ask_to_confirm(self.request)}")
        return redirect("account_email")


def _ask_to_confirm(request: HttpRequest) -> str:
    """Mail a link if one is needed and may be sent. Returns what happened."""
    address = addresses.of(account(request))
    if address is None:
        return "Enter an address first."
    if address.verified:
        return "It is confirmed already."
    if is_production() and not sends_email():
        return "This server sends no email, so it cannot be confirmed."
    if not ratelimit.consume(request, action="confirm_email", key=str(address.pk)):
        return "A link was sent a moment ago. You can ask for another in three minutes."
    if not ratelimit.consume(request, action="confirmation_mails", key=address.email):
        return "No link was sent: the limit is 10 an hour. Try again later."
    address.send_confirmation(request)
    if sends_email():
        return "A link to confirm it is on its way."
    return "This server sends no email: the link to confirm it went to the server's console."
