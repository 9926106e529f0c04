"""Train the network. The same options give the same weights on the same kind of processor."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import click
import numpy as np
from tqdm import tqdm

from harmonies_bot.kernels.network import Activations
from harmonies_bot.kernels.node import NODE
from harmonies_bot.kernels.records import Array, new
from harmonies_bot.training.learning import BATCH, learn
from harmonies_bot.training.selfplay import self_play
from harmonies_bot.training.starting import random_weights, starting_weights
from harmonies_bot.weights import blank_weights, network_of, save_weights

_CHUNKS, _GAMES_A_CHUNK = 8, 25
_GAMES_A_ROUND = _CHUNKS * _GAMES_A_CHUNK
_ROUNDS_A_REPORT = 50
_AVERAGING = 0.05
_RAW_NODE = np.dtype(f"V{NODE.itemsize}")  # NumPy copies bytes far faster than fields
_WEIGHTS = click.Path(exists=True, dir_okay=False, path_type=Path)


def _read(path: Path, option: str, seed: int) -> Array:
    try:
        return starting_weights(path, seed)
    except (ValueError, EOFError) as problem:
        raise click.BadParameter(str(problem), param_hint=option) from problem


@click.command(context_settings={"show_default": True})
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(_GAMES_A_ROUND), default=100_000)
@click.option("--width", type=click.IntRange(1, 64), default=2, help="Of the beam.")
@click.option("--rates", type=(float, float), default=(2e-3, 1e-4), help="The first and the last.")
@click.option("--reuse", type=click.IntRange(1), default=3, help="Times each example is learned.")
@click.option("--memory", type=click.IntRange(100_000), default=4_000_000, help="Examples kept.")
@click.option("--start", type=_WEIGHTS, help="Weights to go on from, in place of random ones.")
@click.option("--partner", type=_WEIGHTS, help="Weights to spar with, in place of the first ones.")
@click.option("--snapshots", is_flag=True, help="Also keep each report's weights, to average them.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--threads", type=click.IntRange(1), default=2)
def train(
    output: Path,
    games: int,
    width: int,
    rates: tuple[float, float],
    reuse: int,
    memory: int,
    start: Path | None,
    partner: Path | None,
    snapshots: bool,
    seed: int,
    threads: int,
) -> None:
    """Learn weights from self-play, and write them to OUTPUT as it goes.

    It can read the weights of release 1.0.0 too.
    """
    random = np.random.default_rng(seed)
    weights = _read(start, "--start", seed) if start else random_weights(seed)
    sparring = network_of(_read(partner, "--partner", seed) if partner else weights)
    output.parent.mkdir(parents=True, exist_ok=True)
    optimizer = (blank_weights(), blank_weights(), blank_weights())
    # The games are played by a running average, which is steadier than the latest weights.
    average = blank_weights()
    average[:] = weights
    examples, stored, fresh = np.zeros(memory, NODE), 0, 0
    state = new(Activations)
    leads: list[float] = []

    rounds = games // _GAMES_A_ROUND
    with (
        ThreadPoolExecutor(threads) as pool,
        tqdm(total=rounds * _GAMES_A_ROUND, unit="game", disable=None) as progress,
    ):
        for done, rate in enumerate(np.linspace(*rates, rounds), 1):
            learn_seed, *seeds = random.integers(1 << 62, size=_CHUNKS + 1).tolist()
            batches = fresh * reuse // BATCH
            rate *= min(done / 10, 1)  # Adam's first steps are too long
            # Older examples were valued by a much weaker network.
            recent = max(stored - memory, stored * 3 // 4), stored
            lesson = pool.submit(
                learn, weights, optimizer, state, examples, recent, batches, rate, learn_seed
            )
            network = network_of(average)
            chunks = [
                pool.submit(self_play, network, sparring, _GAMES_A_CHUNK, width, s) for s in seeds
            ]
            played, error = [chunk.result() for chunk in chunks], lesson.result()
            average += np.float32(max(_AVERAGING, min(10 / done, 1))) * (weights - average)

            fresh = 0
            for nodes, their_leads in played:
                places = (stored + np.arange(len(nodes))) % memory
                examples.view(_RAW_NODE)[places] = nodes.view(_RAW_NODE)
                stored += len(nodes)
                fresh += len(nodes)
                leads += their_leads
            progress.update(_GAMES_A_ROUND)
            if done % _ROUNDS_A_REPORT == 0 or done == rounds:
                save_weights(average, output)
                if snapshots:
                    save_weights(average, output.with_stem(f"{output.stem}-{done:05}"))
                progress.write(
                    f"{done * _GAMES_A_ROUND} games: {fmean(leads):+.1f} points against the "
                    f"partner, error {error:.2f} points"
                )
                leads = []


if __name__ == "__main__":
    train()
