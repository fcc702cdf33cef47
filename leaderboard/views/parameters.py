from django.http import HttpRequest

from game.refusals import Refusal


def counting_number(request: HttpRequest, name: str, default: str = "1") -> int:
    text = request.GET.get(name, default).strip().removeprefix("#")
    if not (text.isdecimal() and len(text) <= 9 and int(text) > 0):
        raise Refusal("bad_request", f"The {name} must be a whole number from 1 up.")
    return int(text)
