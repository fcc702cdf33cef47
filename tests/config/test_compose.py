"""The compose file's own commands and environment, as local processes in place of containers."""

import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
import yaml

from config.server.uvicorn_config import server_config
from tests.support.clients import Visitor
from tests.support.environment import ROOT, settings_with
from tests.support.processes import DAILIES_AHEAD, START_LIMIT
from tests.support.services import free_port
from tests.support.waiting import eventually

COMPOSED = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


@pytest.fixture
def services():
    return COMPOSED["services"]


def environment_of(service, **filled_in):
    """As Compose would make it, with the example file as `.env`."""
    found = {}
    for entry in service["env_file"]:
        is_chosen = entry == {"path": ".env", "format": "raw"}
        text = (ROOT / (".env.example" if is_chosen else entry)).read_text()
        found |= dict(re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE))
        found |= filled_in if is_chosen else {}
    return found | service.get("environment", {})


def as_shell(command):
    return [word.replace("$$", "$") for word in command]


def stand_in(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}")
    (folder / name).chmod(0o755)
    return {"PATH": f"{folder}:{os.defpath}"}


def test_every_documented_setting_reaches_every_process(services):
    manual = (ROOT / "docs/running/configuration.md").read_text()
    table = re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE)
    chosen = dict.fromkeys(re.findall(r"`(\w+)`", " ".join(table)), "a$b")
    assert {"CALCULATION_DAILIES_AHEAD", "REDIS_URL"} < chosen.keys()
    for name in ("migrate", "web", "worker", "beat"):
        assert chosen.items() <= environment_of(services[name], **chosen).items()


def test_a_blank_password_stops_compose():
    assert COMPOSED["x-required"].startswith("${POSTGRES_PASSWORD:?")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("a$b/c?d#e@f:%41 \\n*", "a$b/c?d#e@f:%41 \\n*"), ("'$ab'", "$ab"), ("a'b\"", "a'b\"")],
)
def test_both_ends_get_the_password_as_typed(services, embedded, tmp_path, typed, meant):
    postgres = environment_of(services["postgres"], POSTGRES_PASSWORD=typed)
    postgres |= stand_in(tmp_path, "docker-entrypoint.sh", 'printf %s "$POSTGRES_PASSWORD"')
    command = as_shell(services["postgres"]["command"])
    assert subprocess.check_output(command, env=postgres, text=True) == meant
    web = environment_of(services["web"], POSTGRES_PASSWORD=typed, SECRET_KEY="k" * 32)
    assert settings_with(embedded, **web)["DATABASES"]["default"]["PASSWORD"] == meant


@pytest.mark.parametrize(("host", "https"), [("localhost", False), ("cards.example.org", True)])
def test_the_example_demands_https_once_it_has_a_public_name(services, embedded, host, https):
    web = environment_of(services["web"], ALLOWED_HOSTS=host, SECRET_KEY="k" * 32)
    assert settings_with(embedded, **web)["SESSION_COOKIE_SECURE"] is https


def test_the_proxy_has_a_network_on_which_ipv6_visitors_keep_their_addresses(services):
    networks = [COMPOSED["networks"].get(name, {}) for name in services["proxy"]["networks"]]
    assert "${PROXY_IPV6:-true}" in [each.get("enable_ipv6") for each in networks]


def test_the_composed_stack_serves_a_daily_and_stops_cleanly(stack, services):
    port = str(free_port())

    def local(command):
        assert command[0] == "calculation"
        return [{"0.0.0.0": "127.0.0.1", "8000": port}.get(word, word) for word in command[1:]]

    stack.seed()
    stack.environment |= environment_of(services["web"], SECRET_KEY=secrets.token_hex(32))
    stack.environment |= {"DATABASE_URL": stack.postgres.url, "REDIS_URL": stack.redis.url}
    stack.environment["CALCULATION_DAILIES_AHEAD"] = str(DAILIES_AHEAD + 1)
    assert stack.run(*local(services["migrate"]["command"])).returncode == 0
    running = [stack.start(*local(services[name]["command"])) for name in ("web", "worker", "beat")]

    probe = services["web"]["healthcheck"]["test"][-1].replace("8000", port)
    eventually(
        lambda: subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode == 0
    )
    visitor = Visitor(f"http://localhost:{port}").sign_up("ann")
    with closing(visitor.socket(visitor.start(mode="daily")["game"])) as socket:
        assert socket.play(socket.receive(), ["sa"])["v"] == 1
    assert f"Calculation is at {visitor.url}/ " in running[0].log.read_text()
    assert httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).status_code == 400

    dailies = "SELECT FROM game_daily"
    eventually(lambda: len(stack.postgres.query(dailies)) == DAILIES_AHEAD + 2, START_LIMIT)
    eventually(lambda: visitor.http.get("/healthz").json()["status"] == "ok", START_LIMIT)
    assert stack.run(*local(services["worker"]["healthcheck"]["test"][1:])).returncode == 0
    for process in running:
        assert process.poll() is None, process.log.read_text()
        process.send_signal(signal.SIGTERM)
    assert [process.wait() for process in running] == [0, 0, 0]
    assert '"route": "/accounts/signup/"' in running[0].log.read_text()


def test_caddy_is_given_each_allowed_host_as_a_word(services, tmp_path):
    environment = stand_in(tmp_path, "caddy", "echo $SITES")
    environment["ALLOWED_HOSTS"] = ".a.test,b.test, c.test"
    command = as_shell(services["proxy"]["command"])
    assert subprocess.check_output(command, env=environment) == b"a.test b.test c.test\n"


def test_caddy_closes_an_idle_connection_before_the_web_process_does():
    [kept] = re.findall(r"keepalive (\d+)s", (ROOT / "deploy" / "Caddyfile").read_text())
    assert int(kept) < server_config().timeout_keep_alive


def test_every_containers_log_is_rotated(services):
    assert all("max-size" in each["logging"]["options"] for each in services.values())


def test_behind_a_proxy_forwarded_headers_count_only_when_it_is_trusted(embedded):
    embedded.seed()
    embedded.environment |= {"CALCULATION_PRODUCTION": "1", "ALLOWED_HOSTS": "127.0.0.1"}
    embedded.environment |= {"SECRET_KEY": secrets.token_hex(32)}

    def through_a_proxy():
        url = embedded.serve("--no-prepare").url
        headers = {"X-Forwarded-Proto": "https"}
        return httpx.get(f"{url}/accounts/login/", headers=headers, trust_env=False, timeout=60)

    refused = through_a_proxy()
    assert (refused.status_code, "CALCULATION_TRUSTED_PROXIES" in refused.text) == (403, True)
    assert "CALCULATION_TRUSTED_PROXIES" in embedded.processes[0].log.read_text()
    embedded.stop()
    embedded.environment["CALCULATION_TRUSTED_PROXIES"] = "127.0.0.1"
    page = through_a_proxy()
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in page.headers["Set-Cookie"]
