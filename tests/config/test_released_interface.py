"""A program written against a release keeps working. The lists were made from those commits."""

import json

import pytest

from tests.support import released_interface as interface
from tests.support.environment import ROOT

LISTS = sorted((ROOT / "tests" / "releases").glob("*.interface.json"))


@pytest.fixture(params=LISTS, ids=lambda path: path.name.removesuffix(".interface.json"))
def released(request):
    return json.loads(request.param.read_text())


def promised(routes):
    """Of the moderators' pages, the docs of those releases gave only the index's address."""
    return {route for route in routes if not route.startswith("/admin/") or route == "/admin/"}


def test_every_route_command_flag_and_task_remains(released):
    assert promised(released["routes"]) <= set(interface.routes())
    assert set(released["tasks"]) <= set(interface.tasks())
    commands = interface.commands()
    for name, flags in released["commands"].items():
        assert set(flags) <= set(commands[name]), name
