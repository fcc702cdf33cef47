from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from game.service.refusals import Forbidden

from .errors import error_response


class DeletedMeanwhile(MiddlewareMixin):
    """Any write can find its account gone, deleted from another tab since the request began."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError):
            return None
        if not isinstance(error, DatabaseError | User.DoesNotExist):
            return None
        if not request.user.is_authenticated or User.objects.filter(pk=request.user.pk).exists():
            return None
        request.user = AnonymousUser()
        return error_response(request, Forbidden("account_deleted", "This account is deleted."))
