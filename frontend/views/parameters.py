from django.http import HttpRequest

from accounts.models import User
from game.service.refusals import Refusal, SignInRequired


def counting_number(request: HttpRequest, name: str, default: str = "1") -> int:
    text = request.GET.get(name, default).strip().removeprefix("#")
    if not (text.isdecimal() and len(text) <= 9 and int(text) > 0):
        raise Refusal("bad_request", f"The {name} must be a whole number from 1 up.")
    return int(text)


def account(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise SignInRequired("This needs an account. Sign in or sign up first.")
    return request.user
