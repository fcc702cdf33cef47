"""What docker-compose.yml gives each service. `.ci/test_image.py` runs them in the image."""

import os
import re
import secrets
import subprocess

import httpx
import pytest

from config.server.uvicorn_config import server_config
from tests.support.compose import COMPOSED, as_shell, environment_of
from tests.support.environment import ROOT, settings_with


@pytest.fixture
def services():
    return COMPOSED["services"]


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
