"""A little of everything that is stored, and what users see of it. Run by `manage.py shell`."""

import json
from datetime import UTC, datetime, timedelta

import time_machine
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.conf import settings

from accounts import zones
from accounts.invitations.models import Invitation
from accounts.models import User
from accounts.tokens import bearers
from game import modes, play
from game.learn import course
from game.models import Daily, Game, Review
from game.puzzles import choosing, drills, tries
from game.puzzles.models import Puzzle
from game.service.viewer import Viewer
from game.study import reviews
from leaderboard.inbox import challenge_answers
from leaderboard.leagues import membership, owning
from leaderboard.leagues.models import League
from leaderboard.models import Follow
from leaderboard.races import rooms
from leaderboard.reminders import schedule
from leaderboard.tournaments.models import Tournament
from solver_tasks.fair_play.examining import examine_some
from solver_tasks.fair_play.models import Examination
from solver_tasks.review import storing

from .clients import program, signed_in
from .factories import (
    PASSWORD,
    bot_token,
    finish,
    make_daily,
    make_deal,
    make_house_game,
    make_user,
    play_moves,
    start,
)
from .puzzles import make_puzzle, right_move, wrong_move
from .ratings import rate_all
from .tournaments import begin, deal_of, make_tournament, make_weekly, score

FIRST_DAY = datetime(2026, 12, 1, 12, tzinfo=UTC)
# Before any unfinished game's deadline, so that looking changes nothing.
SEEN_AT = FIRST_DAY + timedelta(days=3)
TOKEN = "calc_sample"


def fill():
    with time_machine.travel(FIRST_DAY) as clock:
        ann, bob = make_user("ann", email="ann@example.org"), make_user("игрок 2")
        EmailAddress.objects.create(user=ann, email=ann.email, primary=True)
        bearers.issue(ann, "Мой бот")
        ann.tokens.update(digest=bearers.digest_of(TOKEN))
        bearers.holder_of(TOKEN)
        identity = {"issuer": "https://id.example.org", "subject": "1"}
        SocialAccount.objects.create(user=ann, provider="oidc", uid="0" * 64, extra_data=identity)
        Invitation.objects.create(made_by=bob, note="Кружок")
        Follow.objects.create(follower=ann, followed=bob)
        zones.change(ann, "Pacific/Auckland")
        schedule.turn_on(ann, 18, "https://example.org")
        league = membership.join(owning.create(ann, 'Club "№ 1"').invitation, bob)

        daily = make_daily()
        make_house_game(daily)
        finish(ann, daily)
        finish(bearers.holder_of(bot_token("Robbie")), daily, 20)
        play.charge_hint(start(bob, daily), 0)
        helped = make_user("helped")
        play.charge_hint(start(helped, daily), 0)
        assert finish(helped, daily).hint_count == 1
        reviews.ask_for(play_moves(start(bob, daily), ["sa"] * 12 + ["resign"]))
        storing.review_next()
        storing.trace_losses(daily.pk, 10)

        level = make_deal(level="peek")
        first_play = 1 + next(n for n, move in enumerate(level.solution) if move[0] != "s")
        play_moves(start(ann, level), [*level.solution[:first_play], "undo", "resign"])
        struck = finish(bob, level)
        play.take_off(struck)
        challenge_answers.note(struck, level.games.get(player=ann))
        play_moves(play.start_fork(Viewer(ann.pk), level, level.solution[:9]), level.solution[9:])
        play_moves(play.start_level(Viewer(guest="guest"), level), ["sb"])

        _mark(start(ann, make_deal(level="expert")))
        for lesson in ("tutorial", "kings"):
            course.finish(Viewer(ann.pk), lesson)
        for answer in (right_move, wrong_move):
            make_puzzle()
            puzzle = choosing.serve(Viewer(ann.pk))
            tries.submit(Viewer(ann.pk), puzzle, answer(puzzle))
        reviewed = Review.objects.get(game__player=bob, game__deal=daily)
        assert drills.of_game(reviewed.game, reviewed.findings)

        raced = make_deal("race", opens_at=None, public_at=None)
        room = rooms.create(ann.pk, "classic", 5)
        rooms.join(room, bob.pk)
        rooms.start(room, ann.pk)
        clock.shift(timedelta(minutes=1))
        play_moves(raced.games.get(player=ann), raced.solution)

        cup = make_tournament(ann, name="Кубок", league=league)
        score(ann, cup, 1)
        play_moves(begin(bob, cup, 2), deal_of(cup, 2).solution[:20])
        score(bob, make_weekly(), cards=7)
        make_tournament(bob, wait=timedelta(days=9))

        clock.shift(timedelta(days=1))
        second = make_daily()
        play_moves(start(ann, second), second.solution[:30])
        clock.move_to(SEEN_AT)
        play.expire_overdue(Game.objects.all())
        play_moves(play.start(Viewer(bob.pk), second, modes.ARCHIVE), ["sa"])
        rate_all()
        while examine_some():
            pass


def _mark(game):
    for move, mark in (("sa", 1), ("sb", 4), ("sa", None)):
        game = play.move(game, game.v, move, mark).game
    assert play.mark_card(game, game.v, [1, 0], 2).applied


@time_machine.travel(SEEN_AT, tick=False)
def describe():
    """Print what the API and each player's download show of it all, as JSON."""
    settings.ALLOWED_HOSTS.append("testserver")
    # As a worker does when it starts.
    rate_all()
    people = User.objects.filter(house_key=None).order_by("pk")
    client = signed_in(people[0])
    paths = [f"games/{game.pk}" for game in Game.objects.all()]
    paths += [f"games/{game.pk}/replay" for game in Game.objects.ended()]
    paths += [f"games/{review.pk}/review" for review in Review.objects.all()]
    paths += [f"leaderboards/daily/{daily.date}" for daily in Daily.objects.all()]
    paths += [f"leaderboards/{board}" for board in ("levels/peek/1", "week", "month", "all")]
    paths += ["leaderboards/rating", *(f"players/{player.pk}" for player in people)]
    seen = {path: client.get(f"/api/v1/{path}").json() for path in sorted(paths)}
    seen["accounts"] = [[u.pk, u.username, u.email, u.check_password(PASSWORD)] for u in people]
    seen["leagues"] = [
        [league.name, league.owner_id, sorted(m.pk for m in membership.members_of(league))]
        for league in League.objects.all()
    ]
    seen["tournaments"] = [
        [each.name, client.get(f"{each.get_absolute_url()}sync/").json()]
        for each in Tournament.objects.order_by("starts_at")
    ]
    seen["suspects"] = sorted(Examination.objects.waiting().values_list("game", "evidence"))
    seen["puzzles"] = list(Puzzle.objects.order_by("pk").values_list("pk", "position", "marks"))
    seen["token"] = program(TOKEN).get("/api/v1/players/me").json().get("id")
    for player in people:
        download = signed_in(player).post("/accounts/export/")
        for name, part in json.loads(b"".join(download)).items():
            seen[f"download/{player.pk}/{name}"] = part
    print(json.dumps(seen))
