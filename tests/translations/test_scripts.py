"""What the ES modules ask to have translated."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders

from frontend.script_messages import written_in

SOURCES = [path.read_text() for path in Path(finders.find("js")).rglob("*.js")]


def test_every_call_has_its_text_where_the_catalogue_finds_it():
    for source in SOURCES:
        calls = re.findall(r"(?<![\w.])(?<!function )(?:_|ngettext|pgettext)\(", source)
        found = list(written_in(source))
        assert len(found) == len(calls), source[:200]
        assert all(message.texts and all(message.texts) for message in found)


def test_no_plural_shares_its_key_in_the_page_with_a_plain_message():
    messages = [each for source in SOURCES for each in written_in(source) if not each.context]
    singulars = {each.texts[0] for each in messages if isinstance(each.texts, tuple)}
    assert singulars
    assert not singulars & {each.texts for each in messages}
