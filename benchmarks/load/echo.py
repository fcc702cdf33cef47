"""The baseline: a bare Channels consumer under the same server settings."""

import sys

import uvicorn
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data)


if __name__ == "__main__":
    settings.configure()
    uvicorn.run(
        Echo.as_asgi(),
        port=int(sys.argv[1]),
        lifespan="off",
        log_level="warning",
        ws_per_message_deflate=False,
    )
