import httpx

from config.server.static_files import OWN_FILES

STYLES = OWN_FILES / "css"


def test_stylesheets_are_served_with_what_they_import_in_place_and_in_order(site, settings):
    with httpx.Client(base_url=f"{site}{settings.STATIC_URL}css/", trust_env=False) as client:
        served = {each.name: client.get(each.name).raise_for_status() for each in STYLES.iterdir()}
    parts = [(STYLES / name).read_text() for name in ("base.css", "components.css")]
    assert served["every_page.css"].text.endswith("".join(parts))
    assert [name for name, answer in served.items() if "@import" in answer.text] == []
