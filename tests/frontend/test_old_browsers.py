from tests.support.environment import ROOT


def test_no_colour_needs_light_dark():
    sheets = list((ROOT / "frontend" / "static").rglob("*.css"))
    assert len(sheets) > 10
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text()] == []
