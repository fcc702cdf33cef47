"""Who is asking: an account, or a guest known by a key in the session."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.crypto import get_random_string

GUEST_SESSION_KEY = "guest"


@dataclass(frozen=True, slots=True)
class Viewer:
    user_id: int | None = None
    guest: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> "Viewer":
        if request.user.is_authenticated:
            return cls(user_id=request.user.pk)
        return cls(guest=request.session.get(GUEST_SESSION_KEY, ""))

    @classmethod
    def remembered(cls, request: HttpRequest) -> "Viewer":
        """Like `of`, but a new guest gets a key, so that games and encounters stay theirs."""
        if not request.user.is_authenticated and GUEST_SESSION_KEY not in request.session:
            request.session[GUEST_SESSION_KEY] = get_random_string(32)
        return cls.of(request)

    @property
    def signed_in(self) -> bool:
        return self.user_id is not None

    @property
    def known(self) -> bool:
        return self.signed_in or bool(self.guest)

    @property
    def tag(self) -> str:
        """Names the viewer in Redis, without giving a guest's key away."""
        return f"user.{self.user_id}" if self.signed_in else digest(self.guest)

    @property
    def as_owner(self) -> dict[str, Any]:
        """The fields that make a row this viewer's, to filter by or to create with."""
        return {"player_id": self.user_id} if self.signed_in else {"guest": self.guest}


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
