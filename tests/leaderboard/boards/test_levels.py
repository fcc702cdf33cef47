import pytest
from django.utils import timezone

from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start
from tests.support.forms import form_on


@pytest.mark.usefixtures("requested_tasks")
def test_play_has_the_coach_until_a_first_win_and_then_goes_up_a_rung(ann):
    def play():
        table = form_on(client, "/levels/", "/games/new/").send(client, follow=True)
        return table.context["game"]

    client = signed_in(ann)
    for grade in (3, 2, 1):
        make_deal(grade=grade)
    first = play()
    assert (first.mode, first.deal.grade) == ("coached", 1)
    play_moves(first, first.deal.solution)
    assert "Play Classic, Easy" in client.get("/levels/").text
    second = play()
    assert (second.mode, second.deal.grade) == ("practice", 2)


def test_an_unfinished_game_is_continued_until_it_expires(ann):
    client, game = signed_in(ann), start(ann, make_deal())
    for _ in range(11):
        finish(ann, make_deal(), 0)
    assert f'href="{game.get_absolute_url()}">Continue Classic #1<' in client.get("/levels/").text
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now())
    assert "Continue" not in client.get("/levels/").text


def test_a_deals_board_counts_first_attempts_only(client, ann):
    deal = make_deal()
    first, retry = finish(ann, deal, 10), finish(ann, deal)
    page = client.get(deal.get_absolute_url()).text
    assert (first.pk in page, retry.pk in page) == (True, False)


@pytest.mark.parametrize(
    ("query", "status"),
    [("number=1", 302), ("number=2", 404), ("number=x", 400), ("number=1&level=x", 404), ("", 400)],
)
def test_a_deal_is_found_by_its_number(client, db, query, status):
    make_deal()
    assert client.get(f"/levels/find/?{query}").status_code == status
