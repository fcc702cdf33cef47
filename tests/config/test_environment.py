from urllib.parse import unquote, urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.env import env_file, variables
from tests.support.environment import settings_with


@pytest.fixture
def read_url(monkeypatch):
    def read(written):
        monkeypatch.setenv("SOME_URL", written)
        return variables.url("SOME_URL")

    return read


@pytest.mark.parametrize("password", ["hunter/2", "12/hunter", "/hunter", "a@hunter/2", "1?hunter"])
@pytest.mark.parametrize("url", ["postgres://me:{}@db/name", "smtp://a@b.org:{}@mail:25"])
def test_a_password_that_would_be_misread_is_refused_and_not_repeated(read_url, url, password):
    with pytest.raises(ImproperlyConfigured, match="SOME_URL, write / as %2F") as refusal:
        read_url(url.format(password))
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize("password", ["a%2Fb", "a#b", "[a]", "a@b:c", "a+b=", "pässword"])
def test_any_other_password_is_read_as_written(read_url, password):
    parts = urlsplit(read_url(f"redis://:{password}@[::1]:6379/0"))
    assert (unquote(parts.password), parts.hostname, parts.port) == (unquote(password), "::1", 6379)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "sqlite:////home/a:b@c/db",
        "postgres://db:5432/name?user=a@b",
        "postgres://me:secret@one:5432,two:5433/name",
        "postgres://me:secret@%2Frun%2Fpostgresql/name",
        "postgres://me:secret@//cloudsql/a:b:c/name",
    ],
)
def test_an_unusual_address_is_left_alone(read_url, url):
    assert read_url(url) == url


@pytest.mark.parametrize("url", ["postgres://me:hunter2", "redis://cache:99999", "redis://[::1"])
def test_a_bad_host_or_port_is_named_and_not_repeated(read_url, url):
    with pytest.raises(ImproperlyConfigured, match=r"^The host or port in SOME_URL cannot be read"):
        read_url(url)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("", ""),
        ("https://Cards.example.org/", "https://cards.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_ready_for_a_path(monkeypatch, written, read):
    monkeypatch.setenv("SITE", written)
    assert variables.origin("SITE") == read


@pytest.mark.parametrize(
    "written", ["example.org", "https://a.org/play", "https://me@a.org", "http://a.org:99999"]
)
def test_anything_more_or_less_than_a_sites_address_is_refused(monkeypatch, written):
    monkeypatch.setenv("SITE", written)
    with pytest.raises(ImproperlyConfigured, match="SITE must look like"):
        variables.origin("SITE")


@pytest.fixture
def load_file(monkeypatch, tmp_path):
    def load(content):
        (tmp_path / ".env").write_bytes(content)
        environment = {"CALCULATION_ENV_FILE": str(tmp_path / ".env"), "CHOSEN": "outside"}
        monkeypatch.setattr("os.environ", environment)
        env_file.load()

    return load


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line", ["NAME={}", "NAME='{}'", 'export NAME = "{}" '])
def test_a_file_of_settings_is_read_as_typed(load_file, ending, encoding, line):
    value = "Zoë's $cards # \\n"
    lines = ["NAME=", "# A note", "", line.format(value), "CHOSEN=inside", ""]
    load_file(ending.join(lines).encode(encoding))
    assert (variables.text("NAME"), variables.password("NAME")) == (value, value)
    assert variables.text("CHOSEN") == "outside"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"A=1\nhunter2", "Line 2 of"), ("A=hunter2é".encode("utf-16"), "Save it as UTF-8")],
)
def test_a_bad_file_of_settings_is_named_and_not_repeated(load_file, content, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        load_file(content)
    assert "hunter" not in str(refusal.value)


def test_every_command_reads_the_file_of_settings(embedded, tmp_path):
    embedded.environment["CALCULATION_ENV_FILE"] = str(tmp_path / "settings")
    assert b"No such file" in embedded.run("check").stderr
    (tmp_path / "settings").write_text("CALCULATION_SITE_NAME=Harbour Cards\n")
    assert settings_with(embedded)["SITE_NAME"] == "Harbour Cards"
