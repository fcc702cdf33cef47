"""The names that a site answers to, and the one to send its operator to."""

import ipaddress
import socket
import threading
from typing import Any

from django.conf import settings
from django.http.request import validate_host

LOOPBACK = [".localhost", "127.0.0.1", "[::1]"]
# Without a name server, the look-up can take a long time to fail.
LOOK_UP_SECONDS = 1


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def public_name(allowed: list[str]) -> str:
    """The first that other machines could use, if there is one."""
    names = (each.removeprefix(".") for each in allowed)
    return next((name for name in names if not validate_host(name, LOOPBACK)), "")


def own_names() -> list[str]:
    """What this machine calls itself, and what its network calls it."""
    name = socket.gethostname()
    short = name.partition(".")[0]
    names = [name, short, f"{short}.local"]
    asking = threading.Thread(target=lambda: names.append(socket.getfqdn()), daemon=True)
    asking.start()
    asking.join(LOOK_UP_SECONDS)
    return [each for each in names if each]


def allowing_own_addresses(application: Any) -> Any:
    """An address that a connection arrives at is this machine's, even one gained since start."""

    async def noting_the_address(scope: Any, receive: Any, send: Any) -> None:
        if server := scope.get("server"):
            address = ipaddress.ip_address(server[0].partition("%")[0])
            host = in_url(str(getattr(address, "ipv4_mapped", None) or address))
            if host not in settings.ALLOWED_HOSTS:
                settings.ALLOWED_HOSTS.append(host)
        await application(scope, receive, send)

    return noting_the_address


def whereabouts(host: str, address: str, port: int) -> str:
    """Where to find a server that was asked to listen on `host`, and does so on `address`."""
    bound, local = ipaddress.ip_address(address), [in_url(host), in_url(address)]
    if bound.is_unspecified:
        local = ["127.0.0.1", "localhost"]
    elif address in ("127.0.0.1", "::1"):
        local.append("localhost")
    for name in local:
        if validate_host(name, settings.ALLOWED_HOSTS):
            return f"http://{name}:{port}/"
    name = settings.ALLOWED_HOSTS[0].removeprefix(".")
    site = settings.SITE_URL or (f"https://{name}" if settings.HTTPS else f"http://{name}:{port}")
    return f"{site}/ and listens on {host} port {port}"
