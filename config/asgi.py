import os
import threading
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, which needs the set-up above.
from config.db import timeouts  # noqa: E402
from config.http.proxies import behind_proxies  # noqa: E402
from config.server.page_threads import PagesHandler  # noqa: E402
from config.server.static_files import with_static_files  # noqa: E402
from config.server.sweeper import sweep_until  # noqa: E402
from config.urls import socket_patterns  # noqa: E402
from game.realtime.broadcasts import Broadcaster  # noqa: E402
from game.realtime.commits import Commits  # noqa: E402
from game.realtime.database import release_connections  # noqa: E402
from game.service import advisors  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    timeouts.adopt(settings.WEB_TIMEOUTS)
    broadcaster, commits = Broadcaster.current(), Commits.current()
    advisors.start()
    stopped = threading.Event()
    threading.Thread(target=sweep_until, args=[stopped], name="sweeper", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopped.set()
    await broadcaster.close()
    await commits.close()
    await release_connections()
    await send({"type": "lifespan.shutdown.complete"})


_routes = {
    "http": with_static_files(PagesHandler()),
    "websocket": URLRouter(socket_patterns),
    "lifespan": lifespan,
}
application = behind_proxies(ProtocolTypeRouter(_routes), settings.TRUSTED_PROXIES)
