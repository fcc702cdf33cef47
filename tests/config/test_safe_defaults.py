import stat
import subprocess

import pytest

from tests.support.environment import settings_with


@pytest.mark.parametrize(("chosen", "preload"), [("subdomains", False), ("preload", True)])
def test_hsts_reaches_beyond_the_host_when_asked(embedded, chosen, preload):
    found = settings_with(embedded, CALCULATION_HSTS=chosen)
    assert (found["SECURE_HSTS_INCLUDE_SUBDOMAINS"], found["SECURE_HSTS_PRELOAD"]) == (
        True,
        preload,
    )


@pytest.mark.quick
def test_mail_is_from_the_sites_own_name_and_its_password_is_as_typed(embedded):
    url = "'smtp+tls://me:$a+b#c@d%zz@127.0.0.1:587'"
    found = settings_with(embedded, ALLOWED_HOSTS="localhost,.example.org", EMAIL_URL=url)
    assert found["DEFAULT_FROM_EMAIL"] == "calculation@example.org"
    assert found["EMAIL_HOST_PASSWORD"] == "$a+b#c@d%zz"


def test_nobody_else_can_read_a_database_in_an_open_folder_or_its_piped_backup(embedded):
    database, backup = embedded.folder / "data" / "calculation.sqlite3", embedded.folder / "backup"
    database.parent.mkdir(mode=0o755)
    for path in (database, backup):
        path.touch()
        path.chmod(0o644)
    assert embedded.run("migrate", "contenttypes").returncode == 0
    with backup.open("wb") as output:
        command = [*embedded.program, "backup", "-"]
        subprocess.run(command, env=embedded.environment, stdout=output, check=True)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (database, backup)] == [0o600, 0o600]
