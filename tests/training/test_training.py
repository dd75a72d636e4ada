import shutil

import numpy as np
import pytest

from tressette_tui.ai.network.features import features
from tressette_tui.ai.network.networks import SHIPPED, Networks, shipped
from tressette_tui.training import __main__ as command
from tressette_tui.training import selfplay, solver

compiled = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.fixture
def trainer(monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    from tressette_tui.training import run, trainer

    monkeypatch.setattr(trainer, "ROUND", 16)
    monkeypatch.setattr(run, "_SAVE_EVERY", 1)
    return trainer


def train(*args):
    return command.main([str(arg) for arg in args])


def same_weights(first, second):
    with np.load(first) as a, np.load(second) as b:
        return all(np.array_equal(a[name], b[name]) for name in a)


def test_numpy_and_torch_run_the_same_networks(trainer):
    import torch

    with np.load(SHIPPED) as weights:
        model = trainer.Trainer(trainer.Recipe(1, 0, 0, 0, False), dict(weights)).model
    batch = selfplay.shuffled(np.random.default_rng(0), 150, 0.5)[0]
    batch.play(batch.choices().argmax(1))
    for name in ("player", "critic"):
        inputs = features(batch, all_seeing=name == "critic")
        expected = model[name](*map(torch.from_numpy, inputs)).detach().numpy()
        assert np.allclose(shipped()._run(name, inputs, fates=True), expected, atol=1e-3)


@compiled
def test_a_stopped_run_goes_on_to_the_same_weights(trainer, tmp_path, monkeypatch, capsys):
    whole, stopped, other = (tmp_path / f"{name}.npz" for name in ("whole", "stopped", "other"))
    assert train(whole, "--deals", 48) == train(other, "--deals", 48, "--seed", 1) == 0
    play = trainer.Trainer.round

    def interrupted(self):
        if self.rounds == 2:
            raise KeyboardInterrupt
        return play(self)

    with monkeypatch.context() as patch:
        patch.setattr(trainer.Trainer, "round", interrupted)
        assert train(stopped, "--deals", 48) == 130
    assert not same_weights(whole, stopped)
    capsys.readouterr()
    assert train(stopped, "--deals", 48) == 0
    assert capsys.readouterr().err.startswith("48 deals")
    assert same_weights(whole, stopped)
    assert not same_weights(whole, other)


@compiled
def test_steps_on_the_same_examples_lower_both_losses(trainer):
    import torch

    run = trainer.Trainer(trainer.Recipe(1, 0, 0, 0, False))
    examples = selfplay.play(shipped(), np.random.default_rng(0), 4)
    networks = run.player, run.critic
    for network, optimiser, parts in zip(networks, run.optimisers, examples, strict=True):
        losses = []
        for _ in range(30):
            loss = network.loss(*map(torch.from_numpy, parts))
            loss.backward()
            optimiser.step(0.01)
            losses.append(loss.item())
        assert losses[-1] < 0.8 * losses[0]


@compiled
def test_a_best_response_starts_from_its_target_and_learns_from_its_own_turns(trainer, tmp_path):
    out = tmp_path / "response.npz"
    assert train(out, "--best-response", SHIPPED, "--deals", 16, "--rate", 0) == 0
    assert same_weights(out, SHIPPED)
    examples = selfplay.play(Networks.load(out), np.random.default_rng(0), 6, shipped())[0]
    assert len(examples.deal) == 6 * 10


@compiled
def test_the_inputs_for_drawn_declarations_start_with_no_effect(trainer, tmp_path):
    out = tmp_path / "drawn.npz"
    assert train(out, "--drawn", "--start", SHIPPED, "--deals", 16, "--rate", 0) == 0
    decks = (selfplay.shuffled(np.random.default_rng(0), 9, 1, drawn=True)[0] for _ in "ab")
    drawn, dealt = decks
    dealt.drawn_declarations = False
    assert np.allclose(Networks.load(out).rate(drawn)[0], shipped().rate(dealt)[0], atol=1e-4)


def test_weights_of_another_version_are_refused():
    for weights in ({}, {"version": np.array(3)}):
        with pytest.raises(ValueError, match="of version"):
            Networks(weights)


@compiled
def test_only_the_sound_seat_learns_in_a_deal_with_a_fallible_one():
    examples = selfplay.play(shipped(), np.random.default_rng(0), 8, fallible=1)[0]
    standard = (examples.deal[:, 13] == 0).sum() // 10
    assert 0 < standard < 8
    assert len(examples.deal) == 10 * standard + 20 * (8 - standard)


@compiled
def test_files_that_do_not_fit_are_refused_and_left_alone(trainer, tmp_path, capsys):
    out, text, empty = tmp_path / "out.npz", tmp_path / "text.npz", tmp_path / "empty.npz"
    text.write_text("not weights")
    np.savez(empty)
    np.savez(later := tmp_path / "later.npz", version=99)
    (tmp_path / "broken.npz.checkpoint").write_text("not a checkpoint")
    assert train(out, "--deals", 16) == 0
    before = out.read_bytes()
    for args, cause in [
        ((out, "--deals", 32), "other options"),
        ((out, "--deals", 16, "--start", SHIPPED), "other options"),
        ((text,), "has no checkpoint"),
        ((tmp_path / "broken.npz",), "not a checkpoint"),
        ((tmp_path / "new.npz", "--start", text), "does not hold weights"),
        ((tmp_path / "new.npz", "--start", later), "does not hold weights"),
        ((tmp_path / "new.npz", "--start", empty), "does not hold weights"),
        ((tmp_path / "new.npz", "--start", tmp_path / "missing.npz"), "missing.npz"),
        ((tmp_path / "nowhere" / "new.npz",), "nowhere"),
    ]:
        capsys.readouterr()
        assert train(*args) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
    assert (out.read_bytes(), text.read_text()) == (before, "not weights")


def test_training_without_a_compiler_says_so(trainer, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", str(tmp_path / "no-compiler"))
    monkeypatch.setattr(solver, "library", solver.library.__wrapped__)
    assert train(tmp_path / "out.npz") == 1
    assert "needs a C compiler" in capsys.readouterr().err


def test_training_without_torch_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert train(tmp_path / "out.npz") == 1
    assert "tressette-tui[train]" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [("--deals", 0), ("--rate", "nan"), ("--seed", "x")])
def test_a_wrong_call_is_one_line(flags, tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        train(tmp_path / "out.npz", *flags)
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert flags[0] in line
