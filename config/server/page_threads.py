"""Django's pages under ASGI, on a fixed set of threads.

Django's own handler starts a thread for each request, so a flood of pages would take the
database connections and the interpreter that moves need.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase, JsonResponse
from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts import languages
from game.service.refusals import Refusal, TryAgain
from game.service.threads import PageThreads

from ..http.errors import render_error

BODY_SECONDS = 30


class PagesHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Room for every question that the advisor's four lanes can hold.
        aside = 4 * (settings.HINT_THREADS + settings.HINTS_WAITING)
        self._threads = PageThreads(settings.PAGE_THREADS, aside)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        response: Any
        try:
            if (body := await _read_body(receive)) is None:
                return
            # Liveness must not queue behind pages that wait for the database.
            run = asyncio.to_thread if scope["path"] == "/livez" else self._threads.run
            response = await run(partial(self._respond, scope, body))
        except Refusal as refusal:
            response = _refused(scope, refusal)
        if not response.streaming:
            await self.send_response(response, send)
            return
        response.streaming_content = self._in_turns(response.streaming_content)
        try:
            await self.send_response(response, send)
        finally:
            self._threads.submit(response.close)

    def _respond(self, scope: Any, body: bytes) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, malformed = self.create_request(scope, BytesIO(body))
        response: Any = self.get_response(request) if request else malformed
        # Either returns the thread's connection, but closing would also end a stream.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response  # type: ignore[no-any-return]

    async def _in_turns(self, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Between two chunks, a slow reader holds neither a thread nor a connection."""

        def next_chunk() -> bytes | None:
            try:
                return next(chunks, None)
            finally:
                close_old_connections()

        while (chunk := await self._threads.run(next_chunk)) is not None:
            yield chunk


def _refused(scope: Any, refusal: Refusal) -> HttpResponseBase:
    """No middleware has run, so the message is lazy and its language is found here."""
    with translation.override(languages.of_headers(dict(scope["headers"]))):
        if isinstance(refusal, TryAgain):
            return render_error(scope["path"], refusal)
        headers = {"Connection": "close"}
        return JsonResponse(refusal.to_json(), status=refusal.status, headers=headers)


async def _read_body(receive: Any) -> bytes | None:
    """None if the sender has left. Django would spool any size to disk, for any length of time."""
    body, limit = b"", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] != "http.disconnect":
                body += bytes(message.get("body", b""))
                if len(body) > limit:
                    text = format_lazy(_("The limit is {size} KB a request."), size=limit // 1024)
                    raise Refusal("too_large", text, 413)
                if not message.get("more_body"):
                    return body
    except TimeoutError:
        text = ngettext_lazy(
            "The limit is {count} second to send a request.",
            "The limit is {count} seconds to send a request.",
            BODY_SECONDS,
        )
        raise Refusal("too_slow", format_lazy(text, count=BODY_SECONDS), 408) from None
    return None
