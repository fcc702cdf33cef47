from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from game.models import Deal, Game
from leaderboard.profiles.streaks import streaks_of
from tests.support.factories import make_daily, make_deal, make_user
from tests.support.results import assert_boards_equal_the_recount, days_ago


def demo(**options):
    output = StringIO()
    call_command("demo", stdout=output, stderr=StringIO(), **options)
    return output.getvalue()


@pytest.mark.slow
def test_demo_players_really_play_past_dailies_and_only_once(transactional_db):
    for back in (0, 1):
        make_daily(days_ago(back))
    for level in ("classic", "peek"):
        make_deal(level=level)

    password = demo(players=2, days=3).split()[-1]

    first = User.objects.get(username="Demo 01")
    assert first.check_password(password)
    assert streaks_of(first.pk).played.current == 2
    dailies = Deal.objects.filter(kind="daily").order_by("number")
    assert [deal.daily.date for deal in dailies] == [days_ago(back) for back in (2, 1, 0)]
    for game in Game.objects.filter(ranked=True):
        assert game.position.status == game.status != "playing"
        assert game.position.score(game.hint_count).total == game.score
        assert game.mode != "daily" or game.started_at.date() == game.deal.daily.date
    assert_boards_equal_the_recount()

    games = set(Game.objects.values_list("pk", "v"))
    demo(players=2, days=3)
    assert set(Game.objects.values_list("pk", "v")) == games


def test_a_database_with_a_real_player_is_left_alone(db):
    make_user("Demo 01")

    with pytest.raises(CommandError, match="real players"):
        demo()

    assert (User.objects.count(), Deal.objects.count()) == (1, 0)
