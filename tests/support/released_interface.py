"""What a program can be written against: modules, names, arguments, routes, commands and tasks.

Run by `manage.py shell` in a checkout of a release, to make that release's list.
"""

import ast
import inspect
import json
import subprocess
from importlib import import_module
from pathlib import Path

from celery import current_app
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("accounts", "config", "frontend", "game", "leaderboard", "solver_tasks")


def write_list():
    files = subprocess.check_output(["git", "ls-files", *PACKAGES], text=True).splitlines()
    paths = [Path(name) for name in files if name.endswith(".py")]
    modules = {_module_name(path): _names_in(path) for path in paths}
    listed = {"modules": modules, "routes": routes(), "commands": commands(), "tasks": tasks()}
    print(json.dumps(listed, indent=1, sort_keys=True))


def routes():
    """Each route with its name. Sockets have none."""
    sockets = import_module("config.urls").socket_patterns
    return sorted({*_routes(get_resolver().url_patterns), *_routes(sockets)})


def commands():
    own = {name: app for name, app in get_commands().items() if app in PACKAGES}
    return {name: _flags(load_command_class(app, name), name) for name, app in own.items()}


def tasks():
    current_app.loader.import_default_modules()
    return sorted(name for name in current_app.tasks if not name.startswith("celery."))


def parameters(thing):
    thing = getattr(thing, "py_func", thing)  # what a kernel was compiled from
    if not (inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return {}
    try:
        return inspect.signature(thing).parameters
    except ValueError:
        return {}


def _routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield f"/{prefix}{each.pattern} {each.name or ''}".strip()


def _flags(command, name):
    actions = command.create_parser("", name)._actions
    return sorted(flag for action in actions for flag in action.option_strings or [action.dest])


def _module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def _names_in(path):
    """The public names that the module defines or exports, and its classes' own, with arguments."""
    module = import_module(_module_name(path))
    offered = vars(module).items() if path.stem == "__init__" else ()
    found = {name: each for name, each in offered if name[0] != "_" and not inspect.ismodule(each)}
    for name, node in _defined(ast.parse(path.read_text())):
        found[name] = getattr(module, name)
        for member, _ in _defined(node) if isinstance(node, ast.ClassDef) else ():
            if hasattr(found[name], member):
                found[f"{name}.{member}"] = getattr(found[name], member)
    return {name: " ".join(parameters(thing)) for name, thing in found.items()}


def _defined(scope):
    for node in scope.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = getattr(node, "targets", None) or [node.target]
            names = [
                each.id
                for target in targets
                for each in ast.walk(target)
                if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
            ]
        else:
            names = []
        yield from ((name, node) for name in names if not name.startswith("_"))
