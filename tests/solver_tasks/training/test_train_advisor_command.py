import pytest
from django.core.management import CommandError, call_command

from game.advisor.advisor import Advisor
from game.advisor.playing.model import UNCALIBRATED, Model
from game.advisor.version import weights_file
from solver_tasks.training import calibration, schedule, steps
from tests.game.advisor.positions import opening


@pytest.mark.slow
def test_it_writes_weights_and_shows_progress(tmp_path, capsys):
    output = tmp_path / "weights.npz"
    call_command("train_advisor", games=10, calibration_games=1, output=output)
    model, view = Model.load(output), opening("K").view()
    assert UNCALIBRATED not in (model.classic, model.peek)
    assert Advisor(model).advise(view).move in view.card_moves
    assert "10/10" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "at least 1"),
        ({"calibrate_only": True}, "no network to calibrate"),
        ({"calibrate_only": True, "weights": "points"}, "no chances"),
    ],
)
def test_it_refuses_what_cannot_work(tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        call_command("train_advisor", output=tmp_path / "weights.npz", **options)


def test_a_missing_folder_is_refused_before_training(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("train_advisor", output=tmp_path / "missing" / "weights.npz")


@pytest.mark.slow
@pytest.mark.parametrize(("weights", "piles"), [("expert", 3), ("points", 4)])
def test_it_trains_the_other_weights(tmp_path, weights, piles):
    output = tmp_path / "weights.npz"
    call_command("train_advisor", weights=weights, games=10, calibration_games=1, output=output)
    model = Model.load(output)
    assert (model.piles, model.classic != UNCALIBRATED) == (piles, weights == "expert")
    assert (model.networks["first"] != Model.load(weights_file("classic")).networks["first"]).any()


@pytest.mark.slow
@pytest.mark.parametrize("saves", [2, 4, 6], ids=["fixed labels", "relabelling", "calibration"])
def test_a_stopped_run_goes_on_and_writes_the_same_weights(tmp_path, monkeypatch, saves):
    monkeypatch.setattr(steps, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(schedule, "BATCH", 5)
    monkeypatch.setattr(calibration, "_BATCH", 1)
    save, saved, stop_at = steps._save, [], None

    def save_and_stop(*arguments):
        save(*arguments)
        saved.append(arguments)
        if len(saved) == stop_at:
            raise KeyboardInterrupt

    def train(name):
        options = {"weights": "expert", "games": 20, "calibration_games": 2, "verbosity": 0}
        call_command("train_advisor", output=tmp_path / name, **options)
        model = Model.load(tmp_path / name)
        return model.networks.tobytes(), model.classic

    monkeypatch.setattr(steps, "_save", save_and_stop)
    whole, all_steps = train("whole.npz"), len(saved)
    stop_at = all_steps + saves
    with pytest.raises(KeyboardInterrupt):
        train("stopped.npz")
    assert train("stopped.npz") == whole
    assert len(saved) == 2 * all_steps
    assert sorted(path.name for path in tmp_path.iterdir()) == ["stopped.npz", "whole.npz"]
