"""The tags that put text together keep a user's text as text."""

from html.parser import HTMLParser

import pytest
from django.template import engines

NAME = "<i>\"Tom\" & 'Jo'"


def render(source, **context):
    return engines["django"].from_string(source).render({"csrf_token": "token", **context})


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] = dict(attributes)

    def handle_data(self, text):
        self.text += text.strip()


@pytest.mark.parametrize(
    "source",
    [
        "{{ name|bdi }}",
        "{{ name|oneline }}",
        "{% filter oneline %}\n  {{ name }}\n{% endfilter %}",
        '{% post "home" %}{{ name }}{% endpost %}',
        '{% start_button name "daily" %}',
    ],
)
def test_a_name_is_escaped_exactly_once(source):
    assert Parsed(render(source, name=NAME)).text == NAME


def test_an_arrow_is_labelled_by_its_content_and_is_left_out_when_it_leads_nowhere():
    source = '{% arrow "back" "daily" day suffix="?a&b" %}To {{ name }}{% endarrow %}'
    link = Parsed(render(source, day="today", name=NAME)).tags["a"]
    assert (link["href"], link["aria-label"]) == ("/daily/today/?a&b", f"To {NAME}")
    assert render(source, day=None) == ""


@pytest.mark.parametrize(
    ("value", "known", "shown"), [(0, 3, "0%"), (0, 0, "\N{EN DASH}"), (None, 3, "\N{EN DASH}")]
)
def test_a_figure_tells_zero_from_no_value(value, known, shown):
    source = '{% figure "Wins" value unit="%" known=known %}lately{% endfigure %}'
    assert f"<dd>{shown}</dd>" in render(source, value=value, known=known)


def test_a_confirmation_asks_with_its_first_line():
    source = """{% confirm "Remove" "home" %}
      Remove {{ name|isolated }}?
      They leave.
      For good.
    {% endconfirm %}"""
    form = Parsed(render(source, name=NAME)).tags["form"]
    assert form["data-confirm"] == f"Remove \u2068{NAME}\u2069?"
    assert form["data-confirm-text"] == "They leave. For good."


def test_joined_lines_have_no_space_before_punctuation():
    source = "{% filter oneline %}\n  Won\n  with a hint\n  \n  , unranked\n  .\n{% endfilter %}"
    assert render(source) == "Won with a hint, unranked."
