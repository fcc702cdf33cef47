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
from tests.support.environment import ROOT
from tests.support.processes import START_LIMIT
from tests.support.services import free_port
from tests.support.waiting import eventually


@pytest.fixture
def services():
    """As compose would read them, with the example file filled in."""
    chosen = dict(re.findall(r"^(\w+)=(.*)$", (ROOT / ".env.example").read_text(), re.MULTILINE))
    chosen["SECRET_KEY"] = secrets.token_hex(32)
    text = (ROOT / "docker-compose.yml").read_text()
    text = re.sub(r"\$\{(\w+):-(.*?)\}", lambda m: f"{chosen.get(m[1]) or m[2]}", text)
    return yaml.safe_load(text)["services"]


def test_the_composed_stack_serves_a_daily_and_stops_cleanly(stack, services):
    port = str(free_port())

    def local(command):
        assert command[0] == "calculation"
        return [{"0.0.0.0": "127.0.0.1", "8000": port}.get(word, word) for word in command[1:]]

    composed = {
        name: "" if value is None else str(value)
        for name, value in services["web"]["environment"].items()
    }
    stack.environment |= composed
    stack.environment |= {"DATABASE_URL": stack.postgres.url, "REDIS_URL": stack.redis.url}
    assert stack.run(*local(services["migrate"]["command"])).returncode == 0
    running = [stack.start(*local(services[name]["command"])) for name in ("web", "worker", "beat")]

    probe = services["web"]["healthcheck"]["test"][-1].replace("8000", port)
    eventually(
        lambda: subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode == 0
    )
    visitor = Visitor(f"http://localhost:{port}").sign_up("ann")
    with closing(visitor.socket(visitor.start(mode="daily")["game"])) as socket:
        assert socket.play(socket.receive(), ["sa"])["v"] == 1
    assert httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).status_code == 400

    eventually(lambda: visitor.http.get("/healthz").json()["status"] == "ok", START_LIMIT)
    assert stack.run(*local(services["worker"]["healthcheck"]["test"][1:])).returncode == 0
    for process in running:
        assert process.poll() is None, process.log.read_text()
        process.send_signal(signal.SIGTERM)
    assert [process.wait() for process in running] == [0, 0, 0]
    assert '"route": "/accounts/signup/"' in running[0].log.read_text()


def test_caddy_is_given_each_allowed_host_as_a_word(services, tmp_path):
    caddy = tmp_path / "caddy"
    caddy.write_text("#!/bin/sh\necho $SITES")
    caddy.chmod(0o755)
    command = [word.replace("$$", "$") for word in services["proxy"]["command"]]
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "ALLOWED_HOSTS": ".a.test,b.test, c.test"}
    assert subprocess.check_output(command, env=environment) == b"a.test b.test c.test\n"


def test_caddy_closes_an_idle_connection_before_the_web_process_does():
    [kept] = re.findall(r"keepalive (\d+)s", (ROOT / "deploy" / "Caddyfile").read_text())
    assert int(kept) < server_config().timeout_keep_alive


def test_every_containers_log_is_rotated(services):
    assert all("max-size" in each["logging"]["options"] for each in services.values())


def test_behind_a_proxy_forwarded_headers_count_only_when_it_is_trusted(embedded):
    embedded.environment |= {"CALCULATION_PRODUCTION": "1", "ALLOWED_HOSTS": "127.0.0.1"}
    embedded.environment |= {"SECRET_KEY": secrets.token_hex(32)}
    assert embedded.run("migrate").returncode == 0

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
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]
