from urllib.request import urlopen

from frontend.site_texts.current import REFRESH_SECONDS
from tests.support.waiting import eventually

MODELS = "from frontend.site_texts.models import *"


def test_a_notice_and_terms_survive_a_backup_and_a_change_reaches_a_running_server(embedded):
    embedded.seed().shell(
        f"{MODELS}; Notice.objects.create(text='Back soon');"
        "SiteText.objects.create(place='terms', text='Be kind')"
    )
    backup = embedded.folder / "backup.jsonl"
    embedded.output_of("backup", backup)
    embedded.environment["CALCULATION_DATA_DIR"] = str(embedded.folder / "restored")
    embedded.output_of("restore", backup)
    server = embedded.serve()

    def about():
        with urlopen(f"{server.url}/about/") as page:
            return page.read().decode()

    eventually(lambda: "Back soon" in about())
    assert "Be kind" in about()
    embedded.shell(f"{MODELS}; Notice.objects.all().delete()")
    eventually(lambda: "Back soon" not in about(), 2 * REFRESH_SECONDS)
