"""An id is never used again, whatever has happened to the database in between."""

import json

import pytest

from tests.support.environment import ROOT
from tests.support.processes import Installation

SIGN_UP = "print(User.objects.create_user('newcomer').pk)"


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Made after its newest account, the seventh, was deleted."""
    first = Installation(tmp_path_factory.mktemp("first"))
    first.seed()
    first.shell("User.objects.create(pk=7, username='gone').delete()")
    return first.output_of("backup", "-")


@pytest.mark.slow
@pytest.mark.parametrize("database", ["embedded", "stack"])
def test_a_restore_counts_on_from_a_deleted_account(request, backup, database):
    installation = request.getfixturevalue(database)
    installation.output_of("restore", "-", stdin=backup)
    assert int(installation.shell(SIGN_UP)) == 8


def test_an_old_backup_counts_on_from_its_log_through_the_migrations_that_follow(embedded):
    lines = [json.loads(line) for line in (ROOT / "tests/releases/0.1.jsonl").open()]
    users = next(
        line[0] for line in lines if isinstance(line, list) and line[1:] == ["accounts", "user"]
    )
    at = next(n for n, line in enumerate(lines) if "object_repr" in str(line))
    lines.insert(at + 1, [900, "2026-01-01T00:00:00+00:00", "77", "gone", 2, "Banned", users, 1])
    lines[-1]["rows"] += 1
    embedded.output_of("restore", "-", stdin="\n".join(map(json.dumps, lines)).encode())
    assert int(embedded.shell(SIGN_UP)) == 78
