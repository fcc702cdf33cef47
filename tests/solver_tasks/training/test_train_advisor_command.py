import pytest
from django.core.management import CommandError, call_command

from game.advisor.model import UNCALIBRATED, Model


def test_it_writes_weights_and_shows_progress(tmp_path, capsys):
    output = tmp_path / "weights.npz"
    call_command("train_advisor", games=10, calibration_games=1, output=output)
    assert Model.load(output).peek != UNCALIBRATED
    assert "10/10" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [({"games": 0}, "at least 1"), ({"calibrate_only": True}, "no network to calibrate")],
)
def test_it_refuses_what_cannot_work(tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        call_command("train_advisor", output=tmp_path / "weights.npz", **options)


def test_a_missing_folder_is_refused_before_training(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("train_advisor", output=tmp_path / "missing" / "weights.npz")
