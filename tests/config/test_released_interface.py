"""A program written against a release keeps working. The lists were made from those commits."""

import json
import re

import pytest

from tests.support import released_interface as interface
from tests.support.environment import ROOT

LISTS = sorted((ROOT / "tests" / "releases").glob("*.interface.json"))


@pytest.fixture(params=LISTS, ids=lambda path: path.name.removesuffix(".interface.json"))
def released(request):
    return json.loads(request.param.read_text())


def spelled_out(routes):
    """The admin's index pages are one route, which lists every app that has a page there."""
    for route in routes:
        apps = re.search(r"<app_label>([\w|]+)", route)
        yield from (route.replace(apps[1], app) for app in apps[1].split("|")) if apps else [route]


def test_every_route_command_flag_and_task_remains(released):
    assert set(spelled_out(released["routes"])) <= set(spelled_out(interface.routes()))
    assert set(released["tasks"]) <= set(interface.tasks())
    commands = interface.commands()
    for name, flags in released["commands"].items():
        assert set(flags) <= set(commands[name]), name
