"""The two reads that begin every request and socket: its session, and that session's account."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.models import User

from .compiled import compiled, now


# Not in the cache: while Redis is away, one process would not hear of a sign-out on another.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if found := _living(self.session_key):
            return found[0]
        self._session_key = None
        return None


def get_user(request: HttpRequest) -> User | AnonymousUser:
    """Django's own judges every session but one that is plainly in order."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        claimed = session.get(auth.HASH_SESSION_KEY, "")
        for account in account_with(int(session.get(auth.SESSION_KEY, 0))):
            if account.is_active and constant_time_compare(
                claimed, account.get_session_auth_hash()
            ):
                return account
    return auth.get_user(request)


@compiled
def _living(session_key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(pk=session_key, expire_date__gt=now())


@compiled
def account_with(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
