import subprocess
import sys

from tests.support.environment import ROOT, for_subprocess

# In a process of its own, since it counts and freezes all objects.
PROGRAM = """
import weakref
from config.server.garbage import Collector

class Cycle:
    def __init__(self):
        self.me = self

collector = Collector()
young = weakref.ref(Cycle())
old = Cycle()
collector.collect(0)
print(young() is None)

old = weakref.ref(old)
sockets = [[] for _ in range(1_000_000)]
collector.collect(2000)
print(old() is None)
collector.collect(0)
print(old() is None)

later = Cycle()
collector.collect(0)
later = weakref.ref(later)
collector.collect(0)
print(later() is None)
"""


def test_old_garbage_waits_until_memory_has_outgrown_the_sockets_and_then_only_once():
    command = [sys.executable, "-c", PROGRAM]
    gone = subprocess.check_output(command, cwd=ROOT, env=for_subprocess(), text=True)
    assert gone.split() == ["True", "False", "True", "False"]
