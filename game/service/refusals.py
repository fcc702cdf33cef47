"""Why a request is turned down, in one form for pages, the API and sockets."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import languages

# By pydantic's name for the fault.
_CAUSES = {
    # Translators: this follows the name of a field in a request, and a colon.
    "missing": _("A value is required"),
    **dict.fromkeys(("int_parsing", "int_type"), _("The value must be a whole number")),
    "greater_than_equal": _("The value must be at least {ge}"),
    "less_than_equal": _("The value must be at most {le}"),
    "less_than": _("The value must be less than {lt}"),
    **dict.fromkeys(("enum", "literal_error"), _("The value must be one of: {expected}")),
}


class Refusal(Exception):
    """`code` is for programs, `message` for people, `status` for HTTP."""

    def __init__(
        self, code: str, message: StrOrPromise, status: int = 400, retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        self.retry_after = retry_after

    @property
    def message(self) -> str:
        """A lazy one is worded only now, since it may have been raised on any thread."""
        return str(self.args[0])

    @staticmethod
    def of_fields(faults: Iterable[Mapping[str, Any]]) -> "Refusal":
        """From pydantic's list of what is wrong with each field."""
        causes = "; ".join(f"{fault['loc'][-1]}: {_cause(fault)}" for fault in faults)
        return Refusal("bad_request", causes)

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


class NotFound(Refusal):
    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("not_found", message, 404)


class Forbidden(Refusal):
    def __init__(self, code: str, message: StrOrPromise) -> None:
        super().__init__(code, message, 403)


class SignInRequired(Forbidden):
    def __init__(self, message: StrOrPromise, page: str = "") -> None:
        super().__init__("sign_in_required", message)
        self.page = page


class PrivateSite(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "sign_in_required",
            # Translators: a token is a key for the API.
            _("This site is private. Sign in, or send a token."),
            401,
        )


class WouldUnrank(Refusal):
    def __init__(self, deal: object) -> None:
        # Translators: {deal} is a title, such as "Classic #12". Keep ?unrank=1 as it is.
        message = _(
            "This shows the stock of {deal}, so your game on it would no longer count. "
            "To go on all the same, send it again with ?unrank=1."
        )
        super().__init__("would_unrank", format_lazy(message, deal=deal), 409)


class BadToken(Refusal):
    def __init__(self) -> None:
        super().__init__("bad_token", _("This token is mistyped or has been revoked."), 401)


class TryAgain(Refusal):
    def __init__(self, code: str, message: StrOrPromise, seconds: int = 5) -> None:
        super().__init__(code, message, 503, retry_after=seconds)


def _cause(fault: Mapping[str, Any]) -> str:
    """Pydantic speaks only English. A form's fault has no type, and is translated already."""
    if "type" not in fault or languages.active() == languages.english():
        return str(fault["msg"])
    gaps = {name: str(value).replace(" or ", ", ") for name, value in fault.get("ctx", {}).items()}
    return _CAUSES.get(fault["type"], _("The value is not valid")).format(**gaps)
