"""docker-compose.yml and the example settings, read as Compose reads them."""

import re

import yaml

from .environment import ROOT

COMPOSED = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
EXAMPLE = (ROOT / ".env.example").read_text()


def settings_in(text):
    return dict(re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE))


def environment_of(service, dot_env=EXAMPLE, **filled_in):
    found = {}
    for entry in service["env_file"]:
        is_chosen = entry == {"path": ".env", "format": "raw"}
        found |= settings_in(dot_env if is_chosen else (ROOT / entry).read_text())
        found |= filled_in if is_chosen else {}
    return found | service.get("environment", {})


def example_for_the_public(**values):
    """As the guide has an operator edit it: the numbered steps, and nothing after them."""
    steps, mark, rest = EXAMPLE.partition("# Optional")
    assert mark
    steps = re.sub(r"^# (?=[A-Z_]+=)", "", steps, flags=re.MULTILINE)
    for name, value in values.items():
        steps, found = re.subn(rf"^{name}=.*", f"{name}={value}", steps, flags=re.MULTILINE)
        assert found == 1, f".env.example does not ask for {name}"
    return steps + mark + rest


def as_shell(command):
    return [word.replace("$$", "$") for word in command]
