"""Django's pages under ASGI, on a fixed set of threads.

Every view here is synchronous. Django's own handler would start a thread for each request and
cross between it and the event loop several times, none of which a view needs. A fixed set
also keeps slow pages from taking the database connections that moves need.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, JsonResponse

from game.service.refusals import Refusal


class PagesHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(settings.PAGE_THREADS, "pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Django would spool a body of any size to disk before it checks the limit.
        body, limit = b"", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        while len(body) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if not message.get("more_body"):
                break

        response: HttpResponseBase
        if len(body) > limit:
            refusal = Refusal("too_large", f"The limit is {limit // 1024} KB a request.").to_json()
            response = JsonResponse(refusal, status=413, headers={"Connection": "close"})
        else:
            # Liveness must not queue behind pages that wait for the database.
            threads = None if scope["path"] == "/livez" else self._threads
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(threads, self._respond, scope, body)
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: bytes) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, malformed = self.create_request(scope, BytesIO(body))
        response: Any = self.get_response(request) if request else malformed
        # Closing returns the thread's connection. No view streams, so the content stays.
        response.close()
        return response  # type: ignore[no-any-return]
