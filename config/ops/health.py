"""Probes and metrics. They answer before the host check, since probes call by IP address."""

import secrets
from collections.abc import Iterator
from typing import Any

import redis
from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily
from prometheus_client.registry import Collector

from game.deals import calendar, catalog
from game.engine import FIRST_LEVELS
from game.models import Daily, Game
from game.service import queues
from game.service.refusals import Refusal
from game.service.threads import DatabaseThreads

from ..db import connections, disk, schema_check

# One is missing each night until the worker runs; three means that it has missed two nights.
MISSING_DAILIES_TOLERATED = 2
# Beat asks for the task that marks a worker alive every five minutes.
WORKER_SILENCE_TOLERATED = 20 * 60


class ProbeMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/livez":
            return JsonResponse({"status": "ok"})
        if request.path == "/readyz":
            return _answer(_database_report())
        if request.path == "/healthz":
            return _answer(report())
        if request.path == "/metrics" and _has_metrics_token(request):
            body = generate_latest(REGISTRY) + generate_latest(_StoredFigures())
            return HttpResponse(body, content_type=CONTENT_TYPE_LATEST)
        return None


def report() -> dict[str, Any]:
    """`failing` unless the first deals can be played; `warning` if something needs attention."""
    try:
        if (room := disk.free_bytes()) is not None and room < disk.FULL_BELOW:
            return _failing("disk_full", "The database's disk is full. Moves cannot be stored.")
        catalog.todays_daily()
        for level in FIRST_LEVELS:
            if not catalog.level_deals(level).exists():
                return _failing("pool_empty", f"{level.title()} has no deal yet. Run `prepare`.")
        ahead, is_outdated = dailies_ahead(), schema_check.later_migration()
        supply = connections.supply()
    except Refusal as refusal:
        return _failing(refusal.code, refusal.message)
    except DatabaseFault as error:
        return _no_database(error)
    warnings = []
    if is_outdated:
        warnings.append("A later release has migrated the data. Restart this process on it.")
    if connections.have_run_out():
        warnings.append(connections.RAN_OUT)
    elif supply and supply.shortage:
        warnings.append(supply.shortage)
    if room is not None and room < disk.LOW_BELOW:
        warnings.append(f"Only {room // disk.MEGABYTE} MB are left on the database's disk.")
    if ahead < settings.DAILIES_AHEAD - MISSING_DAILIES_TOLERATED:
        advice = "A new site fills up within minutes; otherwise see to the worker and beat."
        warnings.append(f"Dailies minted ahead: {ahead}. {advice}")
    if (silence := queues.seconds_without_worker()) > WORKER_SILENCE_TOLERATED:
        warnings.append(f"No timetabled task has run for {silence // 60:.0f} minutes.")
    if settings.REDIS_URL and not _redis_answers():
        warnings.append("Redis does not answer. Play goes on; live updates and tasks wait.")
    return {"status": "warning" if warnings else "ok", "dailies_ahead": ahead, "warnings": warnings}


def dailies_ahead() -> int:
    return Daily.objects.filter(date__gt=calendar.today()).count()


def has_unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _database_report() -> dict[str, Any]:
    """Ready needs no Redis and no daily: without them this process is still the best there is."""
    try:
        if has_unapplied_migrations():
            return _failing("not_migrated", "The database needs `manage.py prepare`.")
    except DatabaseFault as error:
        return _no_database(error)
    return {"status": "ok"}


def _redis_answers() -> bool:
    timeout = settings.REDIS_TIMEOUT
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=timeout, socket_timeout=timeout
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


def _no_database(error: Exception) -> dict[str, Any]:
    DatabaseThreads.note_fault(error)
    if connections.have_run_out():
        return _failing("no_database", connections.RAN_OUT)
    return _failing("no_database", "The database does not answer, or is not migrated.")


def _failing(code: str, message: str) -> dict[str, Any]:
    return {"status": "failing", "code": code, "message": message}


def _answer(found: dict[str, Any]) -> JsonResponse:
    return JsonResponse(found, status=503 if found["status"] == "failing" else 200)


def _has_metrics_token(request: HttpRequest) -> bool:
    offered = request.headers.get("Authorization", "").encode()
    expected = f"Bearer {settings.METRICS_TOKEN}".encode()
    return bool(settings.METRICS_TOKEN) and secrets.compare_digest(offered, expected)


class _StoredFigures(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            figures = [
                ("dailies_ahead", "Dailies minted beyond today's", dailies_ahead()),
                ("games_playing", "Unfinished games", Game.objects.playing().count()),
                ("games_overdue", "Expiries not stored yet", Game.objects.overdue().count()),
            ]
        except DatabaseFault:
            figures = []
        for name, meaning, value in [*figures, ("database_up", "1 if it answers", bool(figures))]:
            yield GaugeMetricFamily(f"calculation_{name}", meaning, value)
