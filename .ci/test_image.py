"""The image, run as docker-compose.yml says, behind Caddy, from a filled-in .env.example.

It downloads packages, so only CI runs it. TEST_IMAGE_FOLDER may name a folder in which
`tests.support.images` has built the image already.
"""

import io
import json
import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
import redis
from PIL import Image

from tests.support.clients import PATIENCE, Visitor
from tests.support.compose import COMPOSED, as_shell, environment_of, example_for_the_public
from tests.support.environment import ROOT, without_settings
from tests.support.images import engine_in, succeeds
from tests.support.mail_server import MailServer
from tests.support.processes import SMALL_STOCKS, START_LIMIT, real_stack
from tests.support.services import Service, free_port, program
from tests.support.waiting import eventually

SERVICES = COMPOSED["services"]
HOST, NAME, OPERATOR = "cards.test", "Harbour Cards", "The Harbour Card Club"
SITE, CONTACT = f"https://{HOST}", f"help@{HOST}"
# Not Caddy's own address, so that the two can be told apart.
VISITORS_ADDRESS = "127.0.0.2"
METRICS_TOKEN = secrets.token_hex(16)


def dot_env(mail_url):
    return example_for_the_public(
        SECRET_KEY=secrets.token_hex(32),
        POSTGRES_PASSWORD=secrets.token_hex(32),
        ALLOWED_HOSTS=HOST,
        CALCULATION_SITE_URL=SITE,
        CALCULATION_SITE_NAME=f"'{NAME}'",
        CALCULATION_OPERATOR=OPERATOR,
        CALCULATION_CONTACT=CONTACT,
        EMAIL_URL=f"'{mail_url}'",
    )


class Caddy(Service):
    """deploy/Caddyfile on loopback, with a certificate from an authority of its own."""

    def __init__(self):
        program("caddy", "caddy")
        super().__init__()
        self.plain_port, self.log = free_port(), Path(self.folder, "caddy.log")
        self.authority = Path(self.folder, "caddy/pki/authorities/local/root.crt")

    def start(self, web_port):
        options = (
            "{\n admin off\n local_certs\n skip_install_trust\n default_bind 127.0.0.1\n"
            f" http_port {self.plain_port}\n https_port {self.port}\n"
        )
        site = (ROOT / "deploy/Caddyfile").read_text()
        changes = {
            "{\n": options,
            "log {": f"log {{\n output file {self.log}",
            "name web": "name 127.0.0.1",
            "port 8000": f"port {web_port}",
        }
        for composed, here in changes.items():
            assert composed in site
            site = site.replace(composed, here, 1)
        Path(self.folder, "Caddyfile").write_text(site)
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), self.folder)
        self.options["env"] = {"PATH": os.environ["PATH"], "ALLOWED_HOSTS": HOST} | folders
        command = as_shell(SERVICES["proxy"]["command"])
        return self.launch(*(word.replace("/etc/caddy/", "") for word in command))

    def answers(self):
        assert self.process.poll() is None, "Caddy refuses deploy/Caddyfile"
        try:
            trusting = ssl.create_default_context(cafile=self.authority)
            with socket.create_connection(("127.0.0.1", self.port), 5) as plain:
                trusting.wrap_socket(plain, server_hostname=HOST).close()
        except OSError:
            return False
        return True


class SecureVisitor(Visitor):
    def __init__(self, authority):
        self.url = SITE
        self.http = httpx.Client(
            base_url=SITE,
            timeout=PATIENCE,
            trust_env=False,
            verify=ssl.create_default_context(cafile=authority),
            # A browser sends the first. The second is a lie, which Caddy must not pass on.
            headers={"Origin": SITE, "X-Forwarded-For": "127.0.0.3"},
        )
        self.get("/accounts/signup/")

    def get(self, path):
        return self.http.get(path).raise_for_status()


def lead_the_host_name_to(caddy, monkeypatch):
    """In place of a name server, and of ports 80 and 443."""
    connect, ports = socket.create_connection, {80: caddy.plain_port, 443: caddy.port}

    def connect_here(address, timeout=None, **options):
        if address[0] != HOST:
            return connect(address, timeout, **options)
        return connect(("127.0.0.1", ports[address[1]]), timeout, (VISITORS_ADDRESS, 0))

    monkeypatch.setattr(socket, "create_connection", connect_here)
    # The only authority that the sockets' client trusts.
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
    monkeypatch.setenv("SSL_CERT_DIR", "")


@pytest.fixture
def engine(tmp_path):
    folder = Path(os.environ.get("TEST_IMAGE_FOLDER") or tmp_path / "image")
    folder.mkdir(exist_ok=True)
    engine = engine_in(folder) or pytest.skip("building the image needs a Docker engine, or root")
    try:
        if not engine.id_file.exists():
            engine.build()
        yield engine
    finally:
        # pytest shows these if the test fails.
        for process in engine.containers:
            print(f"--- {process.command}\n{process.log.read_text()}")
        engine.remove()
        shutil.rmtree(tmp_path / "image", ignore_errors=True)


@pytest.fixture
def site(engine, tmp_path, monkeypatch):
    """What stands around the image, and `start` and `run` for a service's commands in it."""
    with ExitStack() as cleanup:
        stack, port = cleanup.enter_context(real_stack(tmp_path)), str(free_port())
        mail, caddy = MailServer(), Caddy()
        cleanup.callback(caddy.remove)
        cleanup.callback(mail.stop)
        mail.start()
        lead_the_host_name_to(caddy.start(port), monkeypatch)
        chosen = dot_env(mail.url)
        here = {"DATABASE_URL": stack.postgres.url, "REDIS_URL": stack.redis.url} | SMALL_STOCKS
        here |= {"CALCULATION_DAILIES_AHEAD": "1", "CALCULATION_METRICS_TOKEN": METRICS_TOKEN}

        def of(name, command):
            words = command or SERVICES[name]["command"]
            local = [word.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for word in words]
            return local, environment_of(SERVICES[name], chosen, **here)

        yield SimpleNamespace(
            start=lambda name, *command: engine.start(*of(name, command)),
            run=lambda name, *command: engine.run(*of(name, command)),
            inner_url=f"http://127.0.0.1:{port}",
            redis_url=stack.redis.url,
            caddy=caddy,
            mail=mail,
        )


def test_the_image_serves_a_named_site_on_which_a_daily_is_played(engine, site):
    assert site.run("web", "id", "-u").strip() == "10001"
    site.run("migrate")
    running = [site.start("web"), site.start("beat")]

    def once(check):
        def while_all_run():
            assert [each.command for each in running if each.poll() is not None] == []
            return check()

        return eventually(while_all_run, START_LIMIT)

    once(lambda: f" is at {SITE}/ " in running[0].log.read_text())
    site.run("web", *SERVICES["web"]["healthcheck"]["test"][1:])
    site.run("web", "calculation", "check", "--deploy", "--fail-level", "WARNING")

    ann = SecureVisitor(site.caddy.authority).sign_up("ann")
    check_the_proxy(site, ann)
    check_the_pages(ann)
    game, score = play_the_daily(ann, once)
    [line] = ann.get("/api/v1/leaderboards/daily/today").json()["entries"]
    assert (line["player"], line["game"], line["score"]) == ("ann", game, score)
    [preview] = re.findall(r'og:image"\s+content="(.*?)"', ann.get(f"/shared/{game}/").text)
    assert preview.startswith(f"{SITE}/shared/{game}/preview.png")
    assert Image.open(io.BytesIO(ann.get(preview).content)).convert("RGB").size == (1200, 630)

    # The worker comes last, to show that it is what does these.
    review = f"/api/v1/games/{game}/review"
    assert ann.get(review).json()["status"] == "waiting"
    site.run("web", "calculation", "sendtestemail", CONTACT)
    assert (ann.get("/healthz").json()["dailies_ahead"], site.mail.received) == (0, [])
    running.append(site.start("worker"))
    assert once(lambda: site.mail.received)[0]["To"] == CONTACT
    once(lambda: "moves" in ann.get(review).json())
    once(lambda: ann.get("/healthz").json()["dailies_ahead"] == 1)
    site.run("worker", *SERVICES["worker"]["healthcheck"]["test"][1:])

    for process in running:
        engine.terminate(process)
    assert [process.wait(START_LIMIT) for process in running] == [0, 0, 0]
    assert '"route": "/accounts/signup/"' in running[0].log.read_text()

    assert ann.http.get("/accounts/password/reset/key/1-secret/").status_code == 502
    eventually(lambda: '"status":502' in site.caddy.log.read_text())
    assert not re.search(f"1-secret|{VISITORS_ADDRESS}", site.caddy.log.read_text())


def check_the_proxy(site, visitor):
    with redis.Redis.from_url(site.redis_url, decode_responses=True) as counters:
        [sign_ups] = counters.keys("*sign-ups-from-one-address*")
    assert f":{VISITORS_ADDRESS}:" in sign_ups

    bearer = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    assert visitor.http.get("/metrics", headers=bearer).status_code == 404
    assert "Sprache" in visitor.http.get("/about/", headers={"Accept-Language": "de"}).text
    with httpx.Client(timeout=PATIENCE, trust_env=False) as stranger:
        assert stranger.get(f"{site.inner_url}/metrics", headers=bearer).status_code == 200
        assert stranger.get(site.inner_url).status_code == 400
        assert stranger.get(f"http://{HOST}/").headers["Location"].startswith(SITE)
        with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            stranger.get(SITE)
    ends = psutil.Process(site.caddy.process.pid).net_connections()
    assert {each.laddr.ip for each in ends} == {"127.0.0.1"}


def check_the_pages(visitor):
    home = visitor.get("/")
    assert NAME in re.search(r"<title>(.*?)</title>", home.text, re.DOTALL)[1]
    assert "Strict-Transport-Security" in home.headers
    assert all(cookie.secure for cookie in visitor.http.cookies.jar)
    files = {*re.findall(r'"(/static/[^"#]+)', home.text)}
    assert {".css", ".js"} <= {Path(each).suffix for each in files}
    assert all(visitor.get(each).content for each in files)
    about = visitor.get("/about/").text
    assert [each for each in (NAME, OPERATOR, CONTACT) if each not in about] == []
    assert CONTACT in visitor.get("/privacy/").text
    assert "Disallow" in visitor.get("/robots.txt").text


def play_the_daily(visitor, once):
    """A hint, and then whatever is legal until the game is over."""
    game = visitor.start(mode="daily")["game"]
    with closing(visitor.socket(game)) as table:
        state = table.receive()

        def unless_busy():
            answer = table.ask(type="hint", v=0)
            return answer.get("code") != "hints_busy" and answer

        state = table.play(state, [once(unless_busy)["move"]])
        while state["status"] == "playing":
            moves = [move for move in state["legal"] if move not in ("undo", "resign")]
            home = [move for move in moves if move[1].isdigit()]
            state = table.play(state, [*home, *moves, "resign"][:1])
    assert (state["view"]["stock"], state["hints"]) == (0, 1)
    return game, state["score"]


def test_compose_reads_its_file_as_these_tests_do(tmp_path):
    # Compose 1, which cannot read the file, does not have this option.
    candidates = (["docker", "compose"], ["docker-compose"])
    found = [each for each in candidates if succeeds(*each, "version", "--format=json")]
    compose = found[0] if found else pytest.skip("Compose is not installed")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    config = [*compose, "--project-directory", tmp_path, "config", "--format=json"]

    def read(text):
        (tmp_path / ".env").write_text(text)
        options = {"env": without_settings(), "cwd": tmp_path, "timeout": 60}
        return subprocess.run(config, capture_output=True, text=True, **options)

    assert "POSTGRES_PASSWORD" in read((ROOT / ".env.example").read_text()).stderr
    chosen = dot_env("smtp+tls://ann:a$b#c@127.0.0.1:587")
    answer = read(chosen)
    assert (answer.returncode, answer.stderr) == (0, "")
    services = json.loads(answer.stdout.replace("$$", "$"))["services"]
    assert services.keys() == SERVICES.keys()
    assert services["proxy"]["environment"] == {"ALLOWED_HOSTS": HOST}
    for name in ("migrate", "web", "worker", "beat"):
        assert services[name]["environment"] == environment_of(SERVICES[name], chosen)
