import pytest

from tests.support.factories import finish, make_deal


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
