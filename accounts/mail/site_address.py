"""The address that a link begins with when it goes to someone other than the sender of the request.

Anyone can ask for a reset under any `Host` that is accepted, and would get the link's secret if it
led there. So the header only chooses among the names and ports that are known to be the site's.
"""

import logging

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.http import is_same_domain

logger = logging.getLogger(__name__)

USUAL_PORTS = {"http": "80", "https": "443"}


def of(request: HttpRequest) -> str:
    """Scheme, host and port, with no slash at the end."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    scheme = request.scheme or "http"
    name, port = split_domain_port(request.get_host())
    port = port or USUAL_PORTS[scheme]
    own_name, own_port = _own_name(request, name), _own_port(request, port, USUAL_PORTS[scheme])
    address = f"{scheme}://{own_name}:{own_port}".removesuffix(f":{USUAL_PORTS[scheme]}")
    if (own_name, own_port) != (name, port):
        logger.warning(
            "A link that was asked for at %.100s leads to %s. If that is not this site's address, "
            "set CALCULATION_SITE_URL.",
            request.get_host(),
            address,
        )
    return address


def _own_name(request: HttpRequest, asked: str) -> str:
    patterns = [each.lower() for each in settings.ALLOWED_HOSTS if each != "*"]
    if asked in patterns:
        return asked
    if wildcard := next((each for each in patterns if is_same_domain(asked, each)), None):
        listed = (each for each in patterns if each[0] != "." and is_same_domain(each, wildcard))
        return str(next(listed, wildcard[1:]))
    if chosen := [each for each in settings.CHOSEN_HOSTS if each != "*"]:
        return str(chosen[0].lower().removeprefix("."))
    # The address on which this connection arrived.
    reached = str(request.META["SERVER_NAME"]).removeprefix("::ffff:")
    return f"[{reached}]" if ":" in reached else reached


def _own_port(request: HttpRequest, asked: str, usual: str) -> str:
    # Behind a proxy, the port that this process listens on is not the site's.
    is_proxied = request.is_secure() or (
        settings.TRUSTED_PROXIES and "X-Forwarded-For" in request.headers
    )
    return usual if is_proxied or asked == usual else str(request.META["SERVER_PORT"])
