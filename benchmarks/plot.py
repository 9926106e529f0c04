"""The picture in docs/performance.md."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

PICTURE = Path(__file__).parents[1] / "build" / "throughput.png"


def plot_rates(rates: Mapping[str, tuple[float, float]]) -> None:
    figure = Figure(figsize=(7.5, 3.6), layout="constrained")
    axes = figure.subplots()
    for index, (label, color) in enumerate([("Harmonies", "#2a6fb5"), ("floor", "#c4c8cc")]):
        rows = [row + 0.38 * index for row in range(len(rates))]
        bars = axes.barh(
            rows, [pair[index] for pair in rates.values()], 0.36, color=color, label=label
        )
        axes.bar_label(bars, fmt="{:,.0f}", padding=3, fontsize=9)
    axes.set_yticks([row + 0.19 for row in range(len(rates))], list(rates))
    axes.invert_yaxis()
    axes.margins(x=0.1)
    axes.set_xlabel("requests a second, one API process on one core")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    PICTURE.parent.mkdir(exist_ok=True)
    figure.savefig(PICTURE, dpi=110)
