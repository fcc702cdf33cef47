"""What pages read from a request. Each raises a `Refusal` that says what is wrong."""

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from game.service.refusals import Refusal, SignInRequired


def account(request: HttpRequest, page: str = "") -> User:
    """The sign-in guard. Signing in leads back to `page`, or else to the one that was open."""
    if not request.user.is_authenticated:
        raise SignInRequired(_("This needs an account. Sign in or sign up first."), page)
    return request.user


def page_number(request: HttpRequest) -> int:
    return _counting(request.GET.get("page", "1"), _("The page must be a whole number from 1 up."))


def deal_number(request: HttpRequest) -> int:
    # Translators: the number of a deal, as a player typed it.
    rule = _("The number must be a whole number from 1 up.")
    return _counting(request.GET.get("number", ""), rule)


def _counting(text: str, rule: str) -> int:
    return _whole_number(text.strip().removeprefix("#"), 1, 10**9 - 1, rule)


def number_up_to(last: int, fields: QueryDict, name: str, default: int | None = None) -> int:
    # Translators: {field} is the English name of a field in an address, such as "page".
    rule = _("The {field} must be a whole number from 0 to {last}.").format(field=name, last=last)
    return _whole_number(fields.get(name, default), 0, last, rule)


def _whole_number(text: object, least: int, most: int, rule: str) -> int:
    try:
        return int(forms.IntegerField(min_value=least, max_value=most).clean(text))
    except forms.ValidationError:
        raise Refusal("bad_request", rule) from None
