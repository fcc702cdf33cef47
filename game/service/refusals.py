"""Why a request is turned down, in one form for pages, the API and sockets."""

from collections.abc import Iterable, Mapping
from typing import Any

from django_stubs_ext import StrOrPromise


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
        causes = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in faults)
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
        super().__init__("sign_in_required", "This site is private. Sign in, or send a token.", 401)


class WouldUnrank(Refusal):
    def __init__(self, deal: object) -> None:
        message = (
            f"This shows the stock of {deal}, so your game on it would no longer count. "
            "To go on all the same, send it again with ?unrank=1."
        )
        super().__init__("would_unrank", message, 409)


class BadToken(Refusal):
    def __init__(self) -> None:
        super().__init__("bad_token", "This token is mistyped or has been revoked.", 401)


class TryAgain(Refusal):
    def __init__(self, code: str, message: StrOrPromise, seconds: int = 5) -> None:
        super().__init__(code, message, 503, retry_after=seconds)
