"""The advisor's processes. A web process asks them, and never loads the advisor itself."""

import itertools
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, PriorityQueue
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from .. import advisor
from .child_process import ChildLost, ChildProcess
from .refusals import Refusal, TryAgain
from .threads import release_turn

T = TypeVar("T")

LOADING_SECONDS = 600  # the first time, it compiles
THINKING_SECONDS = 30
LOOK_IN_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Lane:
    """One kind of question, with places of its own, so that checks cannot crowd hints out.

    A lower `priority` is answered first.
    """

    busy_code: str
    priority: int
    places: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(settings.HINT_THREADS + settings.HINTS_WAITING)
    )

    def submit(self, think: Callable[[], T]) -> Future[T]:
        """`think` must pickle, and must not need Django."""
        if not self.places.acquire(blocking=False):
            raise self.busy()
        start()
        answer = Future[T]()
        _waiting.put(_Question(self.priority, next(_arrivals), self, think, answer))
        return answer

    def ask(self, function: Callable[..., T], *arguments: Any) -> T:
        """For a thread that can wait. A page's holds up no other page meanwhile."""
        if not release_turn():
            raise self.busy()
        answer = self.submit(partial(function, *arguments))
        try:
            return answer.result(settings.ADVISOR_WAIT_SECONDS)
        except TimeoutError:
            answer.cancel()
            raise self.busy() from None

    def busy(self) -> Refusal:
        return TryAgain(
            self.busy_code,
            # Translators: a hint costs points, not money.
            _("The advisor is busy. Try again; you were not charged."),
            1,
        )


HINTS = Lane("hints_busy", priority=0)
COACH = Lane("coach_busy", priority=0)  # a move waits for it
CHECKS = Lane("checks_busy", priority=1)
STUDY = Lane("advisor_busy", priority=2)  # drills, end screens and second tries


@dataclass(order=True)
class _Question:
    priority: int
    arrival: int
    lane: Lane
    think: Callable[[], Any]
    answer: Future[Any]


_waiting: PriorityQueue[_Question] = PriorityQueue()
_arrivals = itertools.count()
_starting = threading.Lock()
_keepers: list[threading.Thread] = []


def start() -> None:
    """Start the processes, once."""
    with _starting:
        while len(_keepers) < settings.HINT_THREADS:
            _keepers.append(threading.Thread(target=_keep, name="advisor", daemon=True))
            _keepers[-1].start()


def _keep() -> None:
    """Keep one process at work, and replace it whenever it is lost."""
    while True:
        try:
            with closing(ChildProcess("advisor", settings.ADVISOR_NICENESS)) as child:
                child.call(advisor.warm, LOADING_SECONDS)
                while child.is_alive:
                    _answer_next(child)
            logger.warning("An advisor's process was lost, and is being replaced")
        except Exception as error:
            logger.warning("An advisor's process could not start: %r", error)
            time.sleep(LOOK_IN_SECONDS)


def _answer_next(child: ChildProcess) -> None:
    try:
        question = _waiting.get(timeout=LOOK_IN_SECONDS)
    except Empty:
        return
    answer = question.answer
    if not answer.set_running_or_notify_cancel():
        question.lane.places.release()
        return
    try:
        settle = partial(answer.set_result, child.call(question.think, THINKING_SECONDS))
    except ChildLost:
        settle = partial(answer.set_exception, question.lane.busy())
    except Exception as error:
        settle = partial(answer.set_exception, error)
    question.lane.places.release()
    settle()
