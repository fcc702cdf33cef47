import pytest

from accounts.offensive import is_offensive, letters, version, words

ORDINARY = """
    Scunthorpe, Hancock, Dickens, Dick, Cockburn, Penistone, Sussex, Essex, Assange, Cassandra,
    Arsenal, Nigeria, Niger, Yoshitaka, YoshiTaka, Matsushita, Kshitij, Dikshit, Harshit99, Phuc,
    Wang, Fanny, Gay, Lesbian Book Club, Jewish Chess Society, Analyst, Therapist, class 4b, Anna L,
    Chris Hit, Shi Tao, Wan K, Shital, Shiite, shiitake, Wankel, Slutsky, Kike García, Pornchai,
    Putte, Coville, Schells, Jung Gook, Carrie Coon, Ana1177, Pak166, Rapelli, Úranus,
    1488, 5417, 8008135, Иван Рублёв, Сукачёв, Глеб Алов, Γιώργος, محمد, דוד, प्रिया, สมชาย,
    王芳, 山田太郎, パチンコ, マンゴー, エセックス, ファックス, 김민준
"""


@pytest.mark.parametrize("name", [name.strip() for name in ORDINARY.split(",")])
def test_an_ordinary_name_is_accepted(name):
    assert not is_offensive(name)


@pytest.mark.parametrize(
    "name",
    [
        *("shit", "SHIT", "shitty", "Ann is shit", "sh1t", "5h17", "$h!t", "sh*t", "shit!"),
        *("s h i t", "S.H.I.T", "s*h*i*t", "shiiiit", "shiit", "ssssshit", "shït", "sHiT"),
        "\N{CYRILLIC SMALL LETTER DZE}h\N{GREEK SMALL LETTER IOTA}t",
        "\uff53\uff48\uff49\uff54",
        "\ua731\u029c\u026a\u1d1b",
        "sh\u200dit",
        *("PurpleShitCat", "shit99", "99shit", "bigshithead", "xxshitxx", "abullshitter"),
        *("Scheiße", "mierda", "merde", "говно", "Г О В Н О", "ちんこ", "チンコ太郎"),  # noqa: RUF001
        *("Sieg Heil", "siegheil88", "refugees must die"),
        *("Nazi", "naz1", "N a z i", "Nazi Club", "Nazi88", "KKK", "retard", "fag"),
    ],
)
def test_a_plain_word_is_refused_in_any_disguise(name):
    assert is_offensive(name)


def test_mild_words_are_left_alone():
    assert not is_offensive("Damn Good Players")


@pytest.mark.parametrize(
    "text", ["", " ", "\u0301", "\ufdfa" * 999, "s" * 10**6, "1il*" * 999], ids=range(6)
)
def test_odd_text_is_accepted_after_a_bounded_reading(text):
    assert not is_offensive(text)
    assert all(len(each.letters) < 2 * letters.MOST_LETTERS for each in letters.readings(text))


def test_the_librarys_patterns_are_all_understood():
    texts = {word.text for rule in words.rules() for choice in rule for word in choice.words}
    assert len(texts) > 300
    assert all(text.isalnum() for text in texts)


def test_the_version_follows_the_library(monkeypatch):
    before = version()
    monkeypatch.setattr("safetype.__version__", "99")
    assert version.__wrapped__() != before
