import pytest

from game.engine import STOCK_CARDS as DEAL
from game.engine import parse_deal
from game.study.records import BadMove, play_record, read_record
from game.text_files import content_lines

SUITED = " ".join(f"{card}\N{BLACK SPADE SUIT}" for card in DEAL)
QUOTED = "\xa0".join(f"\u201c{card}\u201d" for card in DEAL)


def deals_in(data):
    return [parse_deal(text) for _, text in content_lines(data)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(f"# Иван\r\n{SUITED}", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        (f"\ufeff{SUITED}", "utf-16-be"),
        (f"# Müller\r\n{DEAL}\r\n", "utf-16-le"),
        (f"# Müller\r\n{DEAL}\r\n", "utf-16-be"),
        (f"# Müller\r\n{QUOTED}", "cp1252"),
        (f"# Ђорђе, ђак\r\n{DEAL}", "cp1251"),
    ],
)
def test_every_documented_encoding_reads(text, encoding):
    assert deals_in(text.encode(encoding)) == [DEAL]


@pytest.mark.parametrize(
    "pasted", ["```\n{}\n```", "  ```text\n  {}\n  ```", "~~~ csv\n{}\n~~~", "`{}`", "```{}```"]
)
def test_markdown_around_a_deal_or_a_record_is_passed_over(pasted):
    assert deals_in(pasted.format(DEAL.lower()).encode()) == [DEAL]
    record = read_record(pasted.format(f"deal: {DEAL}\nmoves: s1 sa").encode())
    assert [word.text for word in record.moves] == ["s1", "sa"]


@pytest.mark.parametrize(
    "row", ["#N/A", '"#REF!";;', "#DIV/0!\tK", "K,Q,#NAME?,3", "#NV", "#¡VALOR!", "#ЗНАЧ!"]
)
def test_a_spreadsheets_error_is_no_comment(row):
    assert list(content_lines(row.encode())) == [(1, row)]


@pytest.mark.parametrize("comment", ["# N/A", "#N/A means lost", "#hard!", "####", "#TODO"])
def test_a_comment_stays_one(comment):
    assert deals_in(f"{comment}\n{DEAL},#N/A".encode()) == [DEAL]


def test_a_failed_cell_does_not_cut_a_records_moves_short():
    with pytest.raises(BadMove) as fault:
        play_record(read_record(f"deal,{DEAL}\nmoves,s1,#N/A,sa".encode()))
    assert fault.value.number == 2
