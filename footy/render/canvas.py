"""One style for every plot, readable without telling red from green."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from footy.api.result import announce
from footy.arrays import Floats
from footy.render.blocks import HeatChart
from footy.storage.saving import write_whole

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#777777",
)
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY)
MARKERS = "osD^vPX"
_LONGEST_NAME = 26

_STYLE = {
    "text.parse_math": False,  # a team may be called $5 Stars$
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.titleweight": "bold",
    "legend.frameon": False,
    "font.size": 9,
    "savefig.dpi": 130,
    "svg.hashsalt": "footy",
}


@contextmanager
def new_figure() -> Iterator[Figure]:
    """Draw and save within the block, as the style applies to both."""
    with mpl.rc_context(_STYLE), warnings.catch_warnings(record=True, action="always") as caught:  # type: ignore[arg-type]
        figure = Figure(layout="constrained")
        FigureCanvasAgg(figure)
        yield figure
    if any("missing from" in str(warning.message) for warning in caught):
        announce(["The plot's font lacks some letters in these names, which show as boxes."])


def save(figure: Figure, path: Path) -> None:
    content, kind = io.BytesIO(), path.suffix[1:].lower()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
    figure.savefig(content, format=kind, metadata=undated.get(kind))
    write_whole(path, content.getvalue())


def short(name: str, longest: int = _LONGEST_NAME) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def heat_map(axes: Axes, chart: HeatChart, decimals: int) -> None:
    """Percentages on a blue scale. Those that would show as zero are left blank."""
    rows, columns, chances = chart.rows, chart.columns, np.array(chart.chances)
    shades = np.sqrt(chances / chances.max())
    axes.imshow(shades, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    axes.set_yticks(range(len(rows)), [short(str(row)) for row in rows])
    axes.set_xticks(range(len(columns)), [str(column) for column in columns])
    axes.tick_params(length=0, top=True, labeltop=True, bottom=False, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
    for row, column in np.argwhere(100 * chances >= 0.5 / 10**decimals):
        colour = "white" if shades[row, column] > 0.6 else "black"
        axes.text(
            column,
            row,
            f"{100 * chances[row, column]:.{decimals}f}",
            ha="center",
            va="center",
            color=colour,
            size=8,
        )


def label_points(figure: Figure, axes: Axes, points: Floats, names: Sequence[str]) -> None:
    """Name each point, clear of the others."""
    from adjustText import adjust_text

    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    texts = [
        axes.text(x, y, short(name), size=8, ha="center", va="center")
        for (x, y), name in zip(points, names, strict=True)
    ]
    # A limit on steps, and not on time, keeps the picture the same from run to run.
    adjust_text(
        texts,
        *points.T,
        ax=axes,
        iter_lim=200,
        expand=(1.15, 1.5),
        arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.5},
    )
