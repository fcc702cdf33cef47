import json
import logging
import sys
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from config.db import disk
from config.ops.logs import JsonFormatter, TextFormatter
from game.deals import calendar
from game.service import queues
from game.tasks import expire_games
from tests.support.factories import make_daily, make_deal, start


@pytest.fixture(autouse=True)
def _first_levels(db):
    make_deal()
    make_deal(level="peek")


def test_without_a_worker_the_dailies_carry_on_and_the_report_warns_early(
    client, ann, requested_tasks
):
    for ahead in range(22):
        make_daily(calendar.today() + timedelta(days=ahead))
    statuses = []
    for days in (0, 3, 7, 21, 22):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            response = client.get("/healthz")
            statuses.append((response.status_code, response.json()["status"]))
    assert statuses == [(200, "ok"), *[(200, "warning")] * 3, (503, "failing")]
    assert requested_tasks == [(queues.MINT_DAILIES,)]


def test_a_silent_worker_is_reported_within_the_hour(client, daily, settings):
    settings.DAILIES_AHEAD = 0
    expire_games()
    with time_machine.travel(timezone.now() + timedelta(minutes=30)):
        if calendar.today() != daily.daily.date:
            make_daily()
        assert "No timetabled task has run for 30" in client.get("/healthz").text
        expire_games()
        assert client.get("/healthz").json()["status"] == "ok"


def test_a_disk_that_is_filling_up_is_reported(client, daily, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda: 50 * disk.MEGABYTE)
    assert "Only 50 MB are left" in client.get("/healthz").json()["warnings"][0]


@pytest.mark.parametrize("path", ["/livez", "/readyz", "/healthz"])
def test_probes_answer_under_any_host_and_without_https(client, daily, settings, path):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get(path, headers={"Host": "10.0.0.7"}).status_code == 200


def test_metrics_are_only_for_the_holder_of_the_token(client, daily, ann, settings):
    def scrape(token):
        return client.get("/metrics", headers={"Authorization": f"Bearer {token}"})

    start(ann, daily)
    client.get("/daily/today/")
    assert scrape("").status_code == 404
    settings.METRICS_TOKEN = "right"
    assert scrape("wrong").status_code == 404
    assert "calculation_games_playing 1.0" in scrape("right").text
    assert 'route="/daily/<str:day>/",status="2xx"' in scrape("right").text


@pytest.mark.parametrize("formatter", [TextFormatter(), JsonFormatter()])
def test_a_log_line_holds_no_secret_and_no_deal(formatter, daily, settings):
    secrets = [daily.cards, settings.SECRET_KEY, "hunter2", "1-abc", "beef01", "Failing row"]
    text = (
        f"{daily.cards} {settings.SECRET_KEY} redis://:hunter2@cache/0 "
        "/accounts/password/reset/key/1-abc/ /leagues/join/beef01/ /invitations/beef01/\n"
        'DETAIL:  Failing row contains (["sb", "b3"])'
    )
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("test", logging.ERROR, "", 0, text, (), sys.exc_info())
    line = formatter.format(record)
    assert "ValueError" in line
    assert [secret for secret in secrets if secret in line] == []


def test_a_request_is_logged_by_its_route_and_not_its_address(client, db, caplog):
    with caplog.at_level(logging.INFO, "calculation.requests"):
        client.get("/games/0123456789abcdef/")
    line = json.loads(JsonFormatter().format(caplog.records[-1]))
    assert (line["route"], line["status"]) == ("/games/<str:game_id>/", 404)


@pytest.mark.quick
def test_production_settings_pass_djangos_deployment_checks(embedded):
    key = "0123456789abcdefghijklmnopqrstuvwxyz" * 2
    embedded.environment |= {"CALCULATION_PRODUCTION": "1", "ALLOWED_HOSTS": "example.org"}
    embedded.environment["SECRET_KEY"] = key
    checked = embedded.run("check", "--deploy", "--tag", "security", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, b"")
