import pytest

from tests.faults.crowd import Crowd
from tests.support.processes import real_stack


@pytest.fixture(scope="module")
def serving(tmp_path_factory):
    """One stack for a file's tests, since each must leave it working."""
    with real_stack(tmp_path_factory.mktemp("faults")) as stack:
        stack.seed()
        stack.webs = [stack.serve("--no-prepare") for _ in range(2)]
        yield stack


@pytest.fixture
def running(serving):
    """The stack with `webs` serving and `crowd` playing."""
    serving.crowd = Crowd([web.url for web in serving.webs])
    serving.crowd.plays_on()
    yield serving
    serving.crowd.stop()
