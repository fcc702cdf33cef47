"""Who is at the other end of a socket, and telling sockets when that may have changed."""

from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from accounts import languages
from accounts.models import User
from accounts.tokens import bearers

from ..service.refusals import BadToken
from ..service.sessions import SessionStore, get_user
from ..service.viewer import GUEST_SESSION_KEY, Viewer, digest
from .broadcasts import announce

IDENTITY_GROUP = "identity"

Headers = dict[bytes, bytes]


def is_same_origin(headers: Headers) -> bool:
    """Browsers always name the page's origin. Other programs name none and carry no cookie jar."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    if host and not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if b"origin" not in headers:
        return True
    try:
        origin = urlsplit(headers[b"origin"].decode("latin-1").lower())
    except ValueError:
        return False
    schemes = ("https",) if settings.HTTPS else ("http", "https")
    return origin.scheme in schemes and origin.netloc == host


def session_key_in(headers: Headers) -> str:
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    return key if key.isascii() and key.isalnum() else ""


def token_in(headers: Headers) -> str | None:
    """None under another scheme too, such as a proxy's Basic."""
    scheme, _, secret = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


class Identity(NamedTuple):
    viewer: Viewer
    language: str  # if the account has chosen one


def bearing(token: str) -> Identity:
    if (player := bearers.holder_of(token)) is None:
        raise BadToken
    return Identity(Viewer(player.pk), languages.chosen_by(player))


def in_session(session_key: str) -> Identity:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    return Identity(Viewer.of(request), languages.chosen_by(request.user))


def unchanged(viewers: Collection[tuple[str, Viewer]]) -> set[tuple[str, Viewer]]:
    """Those whose session key plainly still names their viewer. `in_session` judges the rest."""
    keys, user_ids = [key for key, _ in viewers], [viewer.user_id for _, viewer in viewers]
    living = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {session.pk: session.get_decoded() for session in living}
    users = User.objects.filter(pk__in=filter(None, user_ids), is_active=True)
    signed_in = {user.pk: (str(user.pk), user.get_session_auth_hash()) for user in users}

    def holds(session: dict[str, Any], viewer: Viewer) -> bool:
        account = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)
        if viewer.signed_in:
            return account == signed_in.get(viewer.user_id or 0)
        return SESSION_KEY not in session and session.get(GUEST_SESSION_KEY, "") == viewer.guest

    return {(key, viewer) for key, viewer in viewers if holds(sessions.get(key, {}), viewer)}


def end_sockets_of_session(session_key: str) -> None:
    announce(IDENTITY_GROUP, {"ended": digest(session_key)})


def recheck_sockets_of(viewer: Viewer) -> None:
    announce(IDENTITY_GROUP, {"recheck": viewer.tag})
