from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from game import catalog
from game.refusals import Refusal


def healthz(request: HttpRequest) -> JsonResponse:
    """200 once today's daily can be played."""
    try:
        catalog.todays_daily()
    except Refusal as refusal:
        return JsonResponse(refusal.to_json(), status=503)
    except DatabaseError:
        fault = Refusal("no_database", "The database does not answer.")
        return JsonResponse(fault.to_json(), status=503)
    return JsonResponse({"status": "ok"})
