"""Use keeps a session alive, at the cost of one write a week."""

import time

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

RENEWED_AT = "renewed_at"
# After a day, it would fall due for every regular player in the rush at midnight.
RENEW_AFTER_SECONDS = 7 * 24 * 3600


def renew(request: HttpRequest) -> None:
    """Django saves a changed session with a new expiry, and sends its cookie again."""
    request.session[RENEWED_AT] = int(time.time())


class RenewalMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        # After a 5xx Django saves no session, and the database may be away.
        if response.status_code < 500 and session.accessed and session.keys():
            due = time.time() - session.get(RENEWED_AT, 0) > RENEW_AFTER_SECONDS
            if due or session.modified:
                renew(request)
        return response
