import pytest

from tests.support.clients import signed_in
from tests.support.factories import make_user


@pytest.fixture
def moderator(db):
    return signed_in(make_user("keeper", is_staff=True))
