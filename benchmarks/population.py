"""What the rule against forged results costs honest players, in seeded populations."""

from statistics import fmean

from benchmarks.rig import report
from tests.support.population import Board, simulate

_SEEDS, _NEAR = range(10), 0.01


def run() -> None:
    for pairing, bot_share, has_target in (
        ("random", 0.2, True),
        ("rating", 0.2, True),
        ("random", 0.05, True),
        ("rating", 0.05, False),
        ("strength", 0.2, False),
    ):
        runs = [simulate(seed, pairing, bot_share=bot_share) for seed in _SEEDS]
        ruled, plain = (
            Board(fmean(b.agreement for b in boards), fmean(b.listed for b in boards))
            for boards in zip(*runs, strict=True)
        )
        report(
            f"paired by {pairing}, {bot_share:.0%} against bots",
            f"{ruled.agreement:.3f}, {ruled.listed:.0%} listed",
            f"if every game counted {plain.agreement:.3f}, {plain.listed:.0%} listed",
            f"within {_NEAR}" if has_target else "",
            ruled.agreement > plain.agreement - _NEAR,
        )
