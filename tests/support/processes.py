"""The product as real processes."""

import re
import subprocess
import sys

from .environment import ROOT, for_subprocess
from .waiting import eventually

# A first start may have to compile the solver on a busy machine.
START_LIMIT = 400


class Installation:
    """Commands that share one data folder and one set of settings."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.environment = for_subprocess(
            **{"CALCULATION_DATA_DIR": str(folder / "data"), "CALCULATION_LEVEL_DEALS_AHEAD": "1"}
            | settings
        )
        self.program = [sys.executable, ROOT / "manage.py"]
        self.processes = []

    def run(self, *arguments, stdin=b""):
        command = [*self.program, *arguments]
        return subprocess.run(command, env=self.environment, input=stdin, capture_output=True)

    def start(self, *arguments):
        """The process, with `log` naming the file that holds its output."""
        log = self.folder / f"{len(self.processes)}-{arguments[0]}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.program, *arguments],
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        process.log = log
        self.processes.append(process)
        return process

    def serve(self, *arguments, port=0):
        """The server's process, with `url` the address that it printed."""
        process = self.start("serve", "--port", str(port), *arguments)

        def printed_address():
            assert process.poll() is None, process.log.read_text()
            return re.search(r"(http://\S+)/ ", process.log.read_text())

        process.url = eventually(printed_address, START_LIMIT)[1]
        return process

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()
