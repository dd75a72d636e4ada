"""A run from start to finish: its files and its progress bar."""

import pickle
import time
import zipfile
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import Progress, TextColumn

from tressette_tui.training import solver
from tressette_tui.training.errors import TrainingError
from tressette_tui.training.trainer import Recipe, Trainer

_SAVE_EVERY = 20  # rounds
_UNREADABLE = (
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
    pickle.UnpicklingError,
    zipfile.BadZipFile,
)


def _trainer(recipe: Recipe, out: Path, checkpoint: Path, start: Path | None) -> Trainer:
    try:
        weights = dict(np.load(start, allow_pickle=False)) if start else None
        trainer = Trainer(recipe, weights)
    except _UNREADABLE as error:
        raise TrainingError(f"{start} does not hold weights for these networks") from error
    if checkpoint.exists():
        try:
            same = trainer.resume(checkpoint)
        except _UNREADABLE as error:
            raise TrainingError(f"{checkpoint} is not a checkpoint") from error
        if not same:
            raise TrainingError(f"{checkpoint} is from a run with other options")
    elif out.exists():
        raise TrainingError(f"{out} exists, and has no checkpoint to go on from")
    return trainer


def train(recipe: Recipe, out: Path, start: Path | None) -> None:
    solver.library()
    checkpoint = out.with_name(out.name + ".checkpoint")
    trainer = _trainer(recipe, out, checkpoint, start)
    trainer.save(out, checkpoint)  # a folder that cannot be written should fail now
    columns = *Progress.get_default_columns(), TextColumn("{task.fields[losses]}")
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=1) as progress:
        task = progress.add_task("Deals", total=recipe.deals, completed=trainer.deals, losses="")
        while trainer.deals < recipe.deals:
            losses = "player {:.4f}, critic {:.4f}".format(*trainer.round())
            progress.update(task, completed=trainer.deals, losses=losses)
            if trainer.rounds % _SAVE_EVERY == 0 or trainer.deals >= recipe.deals:
                trainer.save(out, checkpoint)
                if not progress.console.is_terminal:
                    line = f"{trainer.deals} deals, {time.process_time():.0f} s of CPU, {losses}"
                    progress.console.out(line)
