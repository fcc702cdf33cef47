from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.engine.cards import SEQUENCES, rank_label
from game.learn.course import LESSON_NAMED, TUTORIAL, Course, address_of, finish, lesson_after
from game.learn.lessons import LESSONS
from game.service import limits
from game.service.refusals import NotFound
from game.service.viewer import Viewer

from .freshness import kept_fresh


@kept_fresh
def course(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/learn.html", {"course": Course(Viewer.of(request))})


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, theme: str = TUTORIAL) -> HttpResponse:
    """A POST says that it was played to its end."""
    if theme not in LESSON_NAMED:
        raise NotFound(_("There is no such lesson."))
    name = LESSON_NAMED[theme]
    following = lesson_after(name)
    if request.method == "POST":
        limits.LESSONS.count_request(request)
        finish(Viewer.remembered(request), theme)
        return redirect(address_of(following))
    if theme not in LESSONS:
        return redirect(address_of(name))
    context = {"lesson": LESSONS[theme], "following": following and LESSONS[following]}
    return render(request, "learn/lesson.html", context)


def how_to_play(request: HttpRequest) -> HttpResponse:
    sequences = [[rank_label(rank) for rank in sequence] for sequence in SEQUENCES]
    return render(request, "learn/how_to_play.html", {"sequences": sequences, "lessons": LESSONS})
