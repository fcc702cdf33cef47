"""Every link in the docs, and every page of them that the source names, leads somewhere."""

import re
from pathlib import Path

from tests.support.environment import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
FOLDERS = ("accounts", "benchmarks", "config", "frontend", "game", "leaderboard", "solver_tasks")
SOURCES = [
    *(ROOT / name for name in (".env.example", "docker-compose.yml", "pyproject.toml", "run")),
    *(
        path
        for folder in (*FOLDERS, "tests")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".ts", ".css")
    ),
]


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def is_broken(link: str, start: Path) -> bool:
    name, _, anchor = link.partition("#")
    target = start.parent / name if name else start
    return not target.exists() or (bool(anchor) and anchor not in anchors_of(target))


def test_every_relative_link_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    ]
    assert links
    assert [(page, link) for page, link in links if is_broken(link, page)] == []


def test_every_page_that_the_source_names_is_there():
    named = [
        (path, link)
        for path in SOURCES
        for link in re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text())
    ]
    assert named
    assert [(path, link) for path, link in named if is_broken(link, ROOT / "README.md")] == []
