"""Methods that we override, though their libraries do not promise them. An upgrade may drop one."""

import inspect

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from channels.layers import InMemoryChannelLayer

from accounts.adapter import AccountAdapter
from game.realtime.broadcasts import InProcessLayer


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
