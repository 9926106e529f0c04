"""Average weights from one line of training. Their errors differ, and so partly cancel."""

from pathlib import Path

import click
import numpy as np

from harmonies_bot.weights import load_weights, save_weights


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.argument(
    "inputs", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def average(output: Path, inputs: tuple[Path, ...]) -> None:
    """Write the mean of the weights in INPUTS to OUTPUT."""
    try:
        stages = [load_weights(path) for path in inputs]
    except (ValueError, EOFError) as problem:
        raise click.BadParameter(str(problem), param_hint="INPUTS") from problem
    save_weights(np.mean(stages, axis=0), output)


if __name__ == "__main__":
    average()
