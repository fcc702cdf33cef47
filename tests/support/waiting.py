import time


def eventually(check, seconds=60):
    """The first true value of `check`. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"{check} never came true"
        time.sleep(0.05)
    return value
