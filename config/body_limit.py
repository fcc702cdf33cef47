"""Django spools a whole body to disk before it checks the size, so the check comes first here."""

import json
from typing import Any

from django.conf import settings


def with_body_limit(application: Any) -> Any:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    refusal = {"code": "too_large", "message": f"The limit is {limit // 1024} KB per request."}

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps(refusal).encode()})
            return {"type": "http.disconnect"}

        await application(scope, receive_within_limit, send)

    return limited
