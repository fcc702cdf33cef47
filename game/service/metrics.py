"""What this process has done, for Prometheus."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

OPEN_SOCKETS = Gauge("calculation_open_sockets", "Sockets open on this process")
MESSAGE_SECONDS = Histogram(
    "calculation_message_seconds", "Time to answer a socket message", ["type"], buckets=_SECONDS
)
REQUEST_SECONDS = Histogram(
    "calculation_request_seconds", "Time to answer a request", ["route", "status"], buckets=_SECONDS
)
REFUSALS = Counter("calculation_refusals", "Requests and messages turned down", ["code"])
seconds_of = cache(MESSAGE_SECONDS.labels)
