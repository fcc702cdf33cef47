import pytest

from tests.drills.crowd import Crowd
from tests.support.processes import real_stack


@pytest.fixture(scope="module")
def serving(tmp_path_factory):
    """One stack for a file's drills, since each must leave it working."""
    with real_stack(tmp_path_factory.mktemp("drills"), CALCULATION_DAILIES_AHEAD="4") as stack:
        # Two at once, as servers that start together would.
        preparing = [stack.start("prepare") for _ in range(2)]
        assert [each.wait() for each in preparing] == [0, 0]
        stack.webs = [stack.serve("--no-prepare") for _ in range(2)]
        yield stack


@pytest.fixture
def running(serving):
    """The stack with `webs` serving and `crowd` playing."""
    serving.crowd = Crowd([web.url for web in serving.webs])
    serving.crowd.plays_on()
    yield serving
    serving.crowd.stop()
