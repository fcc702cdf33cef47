"""Moves and minting while hundreds of reviews wait, beside the same with none.

It uses the embedded mode, with a data folder of its own: python -m benchmarks.review_flood
"""

import os
import random
import tempfile
import threading
import time
from functools import partial

import django

from game.engine import Level
from solver_tasks.players.playing import play_deal

from .reviews import greedy, report

WAITING = 300


def measure() -> None:
    # Models can be imported only once Django is set up.
    from django.core.management import call_command

    from accounts.models import User
    from config.celery import app
    from config.workers.embedded import Task, WorkerProcess
    from game import play
    from game.models import Deal
    from game.service import queues
    from game.service.viewer import Viewer
    from game.study import reviews
    from solver_tasks import minting

    call_command("migrate", verbosity=0)
    minting.mint_level_deals(Level.CLASSIC, 1)
    deal, rng = Deal.objects.get(), random.Random(0)
    Task.elsewhere = WorkerProcess()
    worker = app.WorkController(pool_cls="solo", concurrency=1, without_heartbeat=True)
    threading.Thread(target=worker.start, daemon=True).start()

    def time_moves(label: str) -> None:
        milliseconds = []
        for _ in range(3):
            game = play.start_level(Viewer(guest="benchmark"), deal)
            for move in deal.solution:
                time.sleep(0.02)
                began = time.perf_counter()
                game = play.move(game, game.v, move).game
                milliseconds.append(1000 * (time.perf_counter() - began))
        report(label, milliseconds, "ms")

    time_moves("Baseline: a committed move, worker idle")
    games = [
        play.record_house_game(
            User.objects.create(username=f"player{number}"),
            deal,
            play_deal(deal.cards, Level.CLASSIC, partial(greedy, rng)),
        )
        for number in range(WAITING)
    ]
    for game in games:
        reviews.ask_for(game)
    time_moves(f"A committed move, {WAITING} reviews asked for")

    before = reviews.due().count()
    queues.request(queues.MINT_RACE_DEALS)
    while not Deal.objects.filter(kind="race").exists():
        time.sleep(0.02)
    overtook = before - reviews.due().count()
    print(f"A deal asked for behind {before} waiting reviews was minted after {overtook} of them")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", CALCULATION_DATA_DIR=folder)
        django.setup()
        measure()
