from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from ..next_page import current_page
from ..site_texts import dismissal


@require_POST
def dismiss(request: HttpRequest, notice_id: int) -> HttpResponse:
    page = current_page(request)
    # The notice is also on the page for a wrong address, whose path may begin with two slashes.
    response = HttpResponseRedirect(page if url_has_allowed_host_and_scheme(page, None) else "/")
    dismissal.remember(response, notice_id)
    return response
