import pytest

from game.wording import say


def refusal(error, call, *arguments):
    """The words of the error that the call must raise."""
    with pytest.raises(error) as caught:
        call(*arguments)
    return say(*caught.value.args)
