import gzip
import json
import re
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.support.processes import Installation

RELEASES = Path(__file__).parent.parent / "releases"
# Reasons that were never checked are withheld until the review is renewed.
REASON = re.compile(r"/(review|findings)/moves/\d+/(reason|harm|cards)\b")
RATED = re.compile(r"^/(leaderboards/rating|players/\d+|download/\d+/rating)/")


def call(installation, name):
    return installation.shell(f"from tests.support.stored_data import {name}; {name}()")


def changes(found, expected, path=""):
    """Where the two differ, as (path, found, expected). A later release may have added fields."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for name, part in expected.items():
            yield from changes(found.get(name, "missing"), part, f"{path}/{name}")
    elif isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        for at, part in enumerate(expected):
            yield from changes(found[at], part, f"{path}/{at}")
    elif found != expected:
        yield path, found, expected


def leaves_out_a_pause(path, found, expected):
    return path.endswith(("/elapsed_ms", "/seconds")) and 0 < found < expected / 2


def rating_of(name, seen):
    rows = seen["leaderboards/rating"]["entries"]
    return next(row["rating"] for row in rows if row["player"] == name)


def deals_rated(seen):
    return {row["player"]: row["deals"] for row in seen["leaderboards/rating"]["entries"]}


@pytest.mark.slow
@pytest.mark.parametrize("database", ["embedded", "stack"])
@pytest.mark.parametrize("release", sorted(RELEASES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_data_of_every_release_migrates_and_replays(request, database, release):
    installation = request.getfixturevalue(database)
    installation.output_of("restore", release)
    found = json.loads(call(installation, "describe"))
    expected = json.loads(release.with_suffix(".json").read_text())
    changed = [each for each in changes(found, expected) if not leaves_out_a_pause(*each)]
    changed = [each for each in changed if not REASON.search(each[0])]
    if release.stem == "0.2":
        # It rated a hinted win as a score of 0, and every deal is rated again.
        changed = [each for each in changed if not RATED.search(each[0])]
        assert rating_of("helped", found) > rating_of("helped", expected) + 300
        assert deals_rated(found) == deals_rated(expected)
    assert changed == []


def test_a_backup_moves_from_sqlite_to_postgresql_and_back_unchanged(stack, tmp_path):
    first, last = Installation(tmp_path / "first"), Installation(tmp_path / "last")
    first.output_of("migrate")
    call(first, "fill")
    first.output_of("backup", tmp_path / "backup.gz")
    assert (tmp_path / "backup.gz").stat().st_mode & 0o777 == 0o600
    stack.output_of("restore", tmp_path / "backup.gz")
    last.output_of("restore", "-", stdin=stack.output_of("backup", "-"))

    def rows(backup):
        return [json.loads(line) for line in gzip.decompress(backup).splitlines()]

    assert rows(last.output_of("backup", "-")) == rows((tmp_path / "backup.gz").read_bytes())
    before = json.loads(call(first, "describe"))
    assert before["leaderboards/all"]["entries"][0]["player"] == "ann"
    assert [board["players"] for _, board in before["tournaments"]] == [1, 2, 0]
    assert (before["leaderboards/rating"]["players"], len(before["suspects"])) == (3, 2)
    assert json.loads(call(stack, "describe")) == before
    code = "print(User.objects.create_user('newcomer').pk)"
    assert int(stack.shell(code)) > before["accounts"][-1][0]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: data.rindex(b"{")], "incomplete"),
        (lambda data: gzip.compress(data)[:-30], "damaged"),
        (lambda data: data, "already in use"),
        (lambda data: b"", "not a backup"),
        (lambda data: data.replace(b'"0001_initial"', b'"9999_later"', 1), "newer release"),
    ],
)
def test_a_bad_backup_is_refused_before_the_database_is_touched(ann, tmp_path, damage, cause):
    (tmp_path / "backup").write_bytes(damage(min(RELEASES.glob("*.jsonl")).read_bytes()))
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "backup")
