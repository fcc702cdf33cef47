"""The Dockerfile's image and its containers, with Docker if an engine answers, else with buildah.

`python -m tests.support.images FOLDER` builds the image ahead of `.ci/test_image.py`.
"""

import ast
import os
import platform
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from .environment import ROOT
from .processes import START_LIMIT

BUILD_LIMIT = 1800
# Whatever runs under this takes its mounts and children with it, even if the test is killed.
CONFINED = [
    *("setpriv", "--pdeathsig", "KILL"),
    *("unshare", "--pid", "--mount-proc", "--kill-child"),
]


def output_of(*command, seconds=START_LIMIT):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=seconds
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout.strip()


def succeeds(*command):
    with suppress(AssertionError, OSError, subprocess.TimeoutExpired):
        output_of(*command, seconds=30)
        return True
    return False


class Engine:
    """Containers share the machine's network and one volume at /data."""

    def __init__(self, folder):
        self.folder, self.id_file, self.containers = folder, folder / "image-id", []

    @property
    def image(self):
        return self.id_file.read_text().strip()

    def start(self, command, environment):
        """The process, with `log` naming the file that holds its output."""
        name = f"calculation-test-{secrets.token_hex(4)}"
        options = [f"--env={key}={value}" for key, value in environment.items()]
        log = self.folder / f"{name}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.runner(name, options), *command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        process.name, process.command, process.log = name, command, log
        self.containers.append(process)
        return process

    def run(self, command, environment):
        """The output of a command that must succeed."""
        process = self.start(command, environment)
        assert process.wait(START_LIMIT) == 0, f"{command} failed:\n{process.log.read_text()}"
        return process.log.read_text()

    def remove(self):
        for process in self.containers:
            process.kill()
            process.wait()


class Docker(Engine):
    def __init__(self, folder):
        super().__init__(folder)
        self.volume = f"calculation-test-{secrets.token_hex(4)}"

    def build(self):
        # The label sets it apart from an image of the developer's own, which must not be removed.
        options = ["--label=purpose=test", f"--iidfile={self.id_file}"]
        output_of("docker", "build", *options, ROOT, seconds=BUILD_LIMIT)

    def runner(self, name, options):
        shared = ["--init", "--network=host", f"--volume={self.volume}:/data"]
        return ["docker", "run", f"--name={name}", *shared, *options, self.image]

    def terminate(self, process):
        output_of("docker", "kill", "--signal=TERM", process.name)

    def remove(self):
        super().remove()
        for process in self.containers:
            succeeds("docker", "rm", "--force", process.name)
        succeeds("docker", "volume", "rm", self.volume)
        if self.id_file.exists():
            succeeds("docker", "rmi", self.image)


class Buildah(Engine):
    """Needs no registry and no container runtime, and stores nothing outside its folder."""

    def __init__(self, folder):
        super().__init__(folder)
        self.volume = folder / "volume"
        self.buildah = [
            *(*CONFINED, "env", "BUILDAH_ISOLATION=chroot", f"TMPDIR={folder}", "buildah"),
            *(f"--root={folder}/storage", f"--runroot={folder}/run"),
        ]

    def build(self):
        options = ["--pull-never", f"--from={self.stand_in_base()}", f"--iidfile={self.id_file}"]
        output_of(*self.buildah, "bud", *options, ROOT, seconds=BUILD_LIMIT)

    def stand_in_base(self):
        """This machine's release of Debian, with its Python where the official image has one."""
        root, release = self.folder / "base", platform.freedesktop_os_release()["VERSION_CODENAME"]
        wanted = ["--variant=minbase", "--include=python3,python3-venv,ca-certificates"]
        mirror = apt_mirror(release)
        output_of(*CONFINED, "debootstrap", *wanted, release, root, mirror, seconds=BUILD_LIMIT)
        output_of("chroot", root, "/usr/bin/python3", "-m", "venv", "/usr/local")
        shutil.rmtree(root / "var/cache/apt")
        lend_pip_settings(root)
        container = output_of(*self.buildah, "from", "scratch")
        output_of(*self.buildah, "add", container, root, "/")
        output_of(
            *self.buildah, "config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", container
        )
        return output_of(*self.buildah, "commit", "--quiet", "--rm", container)

    def runner(self, name, options):
        output_of(*self.buildah, "from", "--pull-never", f"--name={name}", self.image)
        if not self.volume.exists():
            # As Docker does, begin with the image's own folder, and its owner and mode.
            self.volume.mkdir()
            as_root = ["--user=0", f"--volume={self.volume}:/mnt"]
            output_of(*self.buildah, "run", *as_root, name, "cp", "--archive", "/data/.", "/mnt")
        return [*self.buildah, "run", f"--volume={self.volume}:/data", *options, name, "--"]

    def terminate(self, process):
        """Only the command itself, as `docker stop` would."""
        inside = psutil.Process(process.pid).children(recursive=True)
        next(each for each in inside if each.name() == process.command[0]).terminate()

    def remove(self):
        running = [psutil.Process(each.pid) for each in self.containers if each.poll() is None]
        inside = [child for each in running for child in each.children(recursive=True)]
        super().remove()
        psutil.wait_procs(inside, timeout=10)


def apt_mirror(release):
    listing = ["indextargets", "--no-release-info", "--format=$(REPO_URI)", f"Release: {release}"]
    return output_of("apt-get", *listing).split()[0]


def lend_pip_settings(root):
    """How this machine reaches an index. Folders that its settings name are not in the image."""
    found = {}
    lines = output_of(sys.executable, "-m", "pip", "config", "list").splitlines()
    # The environment's settings outrank the files'.
    for line in sorted(lines, key=lambda line: line.startswith(":env:")):
        key, _, value = line.partition("=")
        found[key.rpartition(".")[2]] = ast.literal_eval(value)
    lent = {key: found[key] for key in ("index-url", "trusted-host", "proxy") if key in found}
    if "cert" in found:
        shutil.copyfile(found["cert"], root / "etc/pip.pem")
        lent["cert"] = "/etc/pip.pem"
    settings = "".join(f"{key} = {' '.join(value.split())}\n" for key, value in lent.items())
    (root / "etc/pip.conf").write_text(f"[global]\n{settings}")


def engine_in(folder):
    """None without Docker, unless this is root, which debootstrap needs."""
    if succeeds("docker", "info"):
        return Docker(folder)
    return Buildah(folder) if os.geteuid() == 0 else None


if __name__ == "__main__" and (engine := engine_in(Path(sys.argv[1]))):
    engine.build()
