import uvicorn

# Far above any real message. A larger frame closes the socket with 1009.
MAX_FRAME_BYTES = 4096
# Pings wake the process as moves do, so they are rare, but within the minute that proxies wait.
PING_SECONDS = 50
# Longer than proxies keep an idle connection. If this end closed first, a POST could get a 502.
KEEP_ALIVE_SECONDS = 130


def server_config() -> uvicorn.Config:
    return uvicorn.Config(
        "config.asgi:application",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the application reads them
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        ws_max_size=MAX_FRAME_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_per_message_deflate=False,  # it doubles a socket's memory
        timeout_graceful_shutdown=3,
    )
