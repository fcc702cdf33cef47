"""A tree's own `worker`, minting only Classic and Peek deals, which are quick enough to count."""

import os
from collections import Counter
from unittest.mock import patch

import django

from config.cli import manage

if __name__ == "__main__":
    os.setsid()  # as a service manager would
    django.setup()
    from solver_tasks import minting

    shortfall = minting.level_shortfall
    patch("config.celery.START_UP_JOBS", ["minting.level_deals"]).start()
    patch.object(
        minting, "level_shortfall", lambda of: Counter() if of == "expert" else shortfall(of)
    ).start()
    manage(["manage.py", "worker"])
