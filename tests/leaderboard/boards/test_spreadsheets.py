import csv
import io

import pytest

from accounts.models import User
from game.models import Game
from leaderboard.boards.spreadsheets import as_text
from leaderboard.leagues import membership, owning
from tests.support.clients import signed_in
from tests.support.factories import make_user
from tests.support.results import result
from tests.support.tournaments import close, deal_of, make_tournament, score

pytestmark = pytest.mark.usefixtures("requested_tasks")


def rows(response):
    assert response["Content-Type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(b"\xef\xbb\xbfRank,")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+44", "-x", "@sum", "\t=a", "\r=a", " =a", "\uff1da", "'a", "(5)", ".5"),
        *("007", "1e5", "1E-5", "3-4", "TRUE", "May 5", "sept-1", "5may", "5 pm", "5月", "\uff17"),
    ],
)
def test_what_a_spreadsheet_would_compute_or_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name",
    [
        "ann",
        "May",
        "Mary 5",
        "truest",
        "игрок 2",
        "O'Neil",
        "明",
        "2fast",
        "1st",
        "4 aces",
        "_x",
        "e5",
    ],
)
def test_an_ordinary_name_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize("span", ["day", "week", "month"])
def test_a_leagues_owner_downloads_its_table(ann, bob, daily, span):
    league, member = owning.create(ann, 'Клуб "1"'), make_user("+игрок")
    membership.join(league.invitation, member)
    won, lost = result(member, daily, cards=48), result(ann, daily, cards=5, hint=True)
    result(bob, daily, cards=9)
    address = f"/leagues/{league.pk}/{span}/today/csv/"

    response = signed_in(ann).get(address)
    assert rows(response) == [
        ["Rank", "Player", "Score", "Played", "Won", "Hints"],
        ["1", "'+игрок", str(won.score), "1", "1", "0"],
        ["2", "ann", str(lost.score), "1", "0", "1"],
    ]
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''calculation-")
    assert [signed_in(each).get(address).status_code for each in (member, bob)] == [403, 404]


def test_an_organiser_downloads_the_standings_with_a_column_for_each_deal(ann, bob):
    tournament = make_tournament(ann, name='a"; b=c')
    won, lost = score(make_user("007"), tournament, 2), score(ann, tournament, 1, cards=3)
    address = f"{tournament.get_absolute_url()}csv/"

    response = signed_in(ann).get(address)
    assert rows(response) == [
        ["Rank", "Player", "Total", "Deal 1", "Deal 2", "Won"],
        ["1", "'007", str(won.score), "", str(won.score), "1"],
        ["2", "ann", str(lost.score), str(lost.score), "", "0"],
    ]
    assert response["Content-Disposition"] == 'attachment; filename="calculation-a-bc.csv"'
    assert signed_in(bob).get(address).status_code == 403


def test_a_download_is_not_cut_off_at_a_page(ann):
    tournament = make_tournament(ann, deals=1)
    players = User.objects.bulk_create(User(username=f"p{n}".replace("1", "x")) for n in range(201))
    begun = {"deal": deal_of(tournament), "mode": "tournament", "deadline": tournament.ends_at}
    Game.objects.bulk_create(Game(player=each, ranked=True, **begun) for each in players)
    close(tournament)
    assert len(rows(signed_in(ann).get(f"{tournament.get_absolute_url()}csv/"))) == 202
