"""Methods that we override, though their libraries do not promise them. An upgrade may drop one."""

import inspect

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from channels.layers import InMemoryChannelLayer
from django.core.cache.backends.redis import RedisCacheClient

from accounts.adapter import AccountAdapter
from game.realtime.layers import InProcessLayer


@pytest.mark.parametrize(
    ("ours", "theirs", "name"),
    [
        (AccountAdapter, DefaultAccountAdapter, "_get_login_attempts_cache_key"),
        (InProcessLayer, InMemoryChannelLayer, "_clean_expired"),
    ],
)
def test_the_library_still_calls_the_hook_with_the_same_arguments(ours, theirs, name):
    mine, original = (inspect.signature(vars(each)[name]).parameters for each in (ours, theirs))
    assert list(mine) == list(original)
    assert f"self.{name}(" in inspect.getsource(theirs)


def test_djangos_redis_cache_still_asks_for_its_client_where_we_answer():
    assert list(inspect.signature(RedisCacheClient.get_client).parameters)[1:] == ["key", "write"]
    assert "self.get_client(" in inspect.getsource(RedisCacheClient.incr)
