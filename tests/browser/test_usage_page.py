"""The moderators' charts, on a phone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Game
from tests.support.factories import finish, make_user
from tests.support.pages import PHONE, accessibility_faults, scrolls_sideways


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_charts_and_their_tables_fit_a_phone(visit, ann, daily, scheme):
    finish(ann, daily, 3)
    Game.objects.update(started_at=timezone.now() - timedelta(days=9))
    moderator = make_user("moderator", is_staff=True)
    page = visit("/admin/usage/", moderator, color_scheme=scheme, **PHONE)
    for summary in page.locator(".usage summary").all():
        summary.click()
    assert page.locator(".usage table:visible").count() == 5
    assert not scrolls_sideways(page)
    assert accessibility_faults(page) == []
