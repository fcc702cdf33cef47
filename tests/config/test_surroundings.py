"""Installations and working folders unlike a developer's."""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions

import pytest

from tests.support.environment import ROOT, for_subprocess
from tests.support.released_interface import PACKAGES


def test_no_module_is_imported_from_the_working_folder(embedded, tmp_path, monkeypatch):
    for name in {*packages_distributions(), *sys.stdlib_module_names, *PACKAGES}:
        if name.isidentifier():
            (tmp_path / f"{name}.py").write_text(f"raise SystemExit('{name}.py was imported')")
    monkeypatch.chdir(tmp_path)
    code = (
        "from config.celery import app; app.WorkController(pool_cls='solo'); "
        "app.loader.import_task_module('wave'); import config.asgi"
    )
    finished = embedded.run("shell", "--no-imports", "-c", code)
    assert (finished.returncode, finished.stderr) == (0, b"")


def test_compiled_code_goes_to_the_data_folder_if_nothing_else_can_be_written(tmp_path):
    for package in PACKAGES:
        unwanted = shutil.ignore_patterns("__pycache__", "static", "templates")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=unwanted)
    # Unlike a permission, a file in its place stops root too.
    (tmp_path / "game" / "advisor" / "kernels" / "__pycache__").touch()
    environment = for_subprocess(CALCULATION_DATA_DIR=str(tmp_path / "data"), HOME=os.devnull)
    environment = {name: value for name, value in environment.items() if "CACHE" not in name}
    code = "import config.settings, game.advisor.kernels.exact"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert list((tmp_path / "data" / "numba").glob("kernels_*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("offered", "cause"), [(True, "numba has no build for Python 3"), (False, "Check the network")]
)
def test_a_failed_install_names_its_cause(tmp_path, offered, cause):
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "requirements").mkdir()
    (tmp_path / "requirements" / "base.txt").write_text("django==0.1\nnumba==0.0.1\n")
    programs = tmp_path / ".venv" / "bin"
    programs.mkdir(parents=True)
    for name, body in {"python": f'exec {sys.executable} "$@"', "pip": "", "uv": "exit 1"}.items():
        (programs / name).write_text(f"#!/bin/sh\n{body}\n")
        (programs / name).chmod(0o755)
    if offered:
        with zipfile.ZipFile(tmp_path / "django-0.1-py3-none-any.whl", "w") as wheel:
            metadata = "Metadata-Version: 2.1\nName: django\nVersion: 0.1\n"
            wheel.writestr("django-0.1.dist-info/METADATA", metadata)
            wheel.writestr("django-0.1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    index = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PIP_DRY_RUN": "1"}
    run = subprocess.run([tmp_path / "run"], env=os.environ | index, capture_output=True, text=True)
    assert (run.returncode, cause in run.stderr.splitlines()[-1]) == (1, True)
