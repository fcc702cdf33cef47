"""Who keeps the marks. An account stores the choice, and a guest's session."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Marking, User
from game.service import limits
from game.service.refusals import Refusal

SESSION_KEY = "marking"


def marking_of(request: HttpRequest) -> Marking:
    if request.user.is_authenticated:
        return Marking(request.user.marking)
    return Marking(request.session.get(SESSION_KEY, Marking.CHIPS))


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    marking = request.POST.get("marking", "")
    if marking not in Marking.values:
        # Translators: keep "marking:", which names a field.
        rule = _("marking: choose one of {values}.")
        raise Refusal("bad_request", rule.format(values=", ".join(Marking.values)))
    limits.MARKING.count_request(request)
    if request.user.is_authenticated:
        # Not `save`, which would have each of the player's sockets check its sign-in again.
        User.objects.filter(pk=request.user.pk).update(marking=marking)
    else:
        request.session[SESSION_KEY] = marking
    return HttpResponse(status=204)
