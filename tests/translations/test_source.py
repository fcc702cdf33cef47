"""No word for a player is left out of the catalogue, where no check could miss it."""

from fnmatch import fnmatch

import pytest

from tests.support import unmarked
from tests.support.environment import ROOT

FOLDERS = ("accounts", "config/http", "frontend", "game", "leaderboard")
# Read by moderators, operators or programs.
IN_ENGLISH = (
    "*/migrations/*",
    "*/management/*",
    "frontend/admin/*",
    "frontend/templates/admin/*",
    "config/http/proxies.py",
    "game/study/records.py",
    "game/wording/file_errors.py",
)
NOT_FOR_PLAYERS = {
    "accounts/oidc/provider.py": ["No ID token, or one for someone other than the profile."],
    "frontend/receivers.py": ["Invited this player."],
    "frontend/site_texts/apps.py": ["Notice and texts"],
    "frontend/views/about.py": ["Allow: {x}", "Disallow: /"],
    "game/puzzles/models.py": [
        "Every refused move locks the piles",
        "Every order of the stock was searched",
        "The advisor's chances",
    ],
    "game/study/replays.py": ["The solver"],
    "leaderboard/boards/api.py": ["Null for a private or a blocked player."],
}


def test_every_text_in_the_source_goes_through_gettext():
    files = [each.relative_to(ROOT) for name in FOLDERS for each in (ROOT / name).rglob("*.*")]
    found = {
        str(path): texts
        for path in files
        if path.suffix in unmarked.SUFFIXES
        and not any(fnmatch(path, pattern) for pattern in IN_ENGLISH)
        and (texts := unmarked.in_file(ROOT / path))
    }
    assert found == NOT_FOR_PLAYERS


@pytest.mark.parametrize(
    ("name", "bare", "marked"),
    [
        (
            "a.html",
            "<p>{{ n }} cards</p>",
            "<p>{% blocktranslate %}{{ n }} cards{% endblocktranslate %}</p>",
        ),
        (
            "a.html",
            '<a aria-label="Close"></a>',
            """<a aria-label="{% translate 'Close' %}"></a>""",
        ),
        ("a.html", '{% tile "New game" %}', '{% tile _("New game") %}'),
        ("a.js", "say(`Put it on ${pile}.`);", 'say(_("Put it on {pile}.", { pile }));'),
        ("a.js", "say(_(words));", 'say(_("Words"));'),
        ("a.css", 'b::after { content: "next"; }', "b::after { content: attr(data-next); }"),
        ("a.py", 'Refusal(f"It has {n} cards.")', 'Refusal(_("It has {n} cards.").format(n=n))'),
    ],
)
def test_the_check_tells_a_bare_text_from_a_marked_one(tmp_path, name, bare, marked):
    for source, count in ((bare, 1), (marked, 0)):
        (tmp_path / name).write_text(source)
        assert len(unmarked.in_file(tmp_path / name)) == count
