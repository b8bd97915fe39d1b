"""One style for every plot, readable without telling red from green."""

import io
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from footy.api.report import announce
from footy.arrays import Floats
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


def save_plot(path: Path, draw: Callable[[Figure], None]) -> None:
    content, kind = io.BytesIO(), path.suffix[1:].lower()
    with mpl.rc_context(_STYLE), warnings.catch_warnings(record=True, action="always") as caught:  # type: ignore[arg-type]
        figure = Figure(layout="constrained")
        FigureCanvasAgg(figure)
        draw(figure)
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
        figure.savefig(content, format=kind, metadata=undated.get(kind))
    if any("missing from" in str(warning.message) for warning in caught):
        announce(["The plot's font lacks some letters in these names, which show as boxes."])
    write_whole(path, content.getvalue())


def short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def heat_map(
    axes: Axes, chances: Floats, rows: Sequence[object], columns: Sequence[object], decimals: int
) -> None:
    """Percentages on a blue scale. Those that would show as zero are left blank."""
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
    """Put each name at the nearest clear spot around its point, with a line if it is far."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    pixels, frame = axes.transData.transform(points), axes.get_window_extent()
    taken = [Bbox([[x - 3, y - 3], [x + 3, y + 3]]) for x, y in pixels]
    angles = np.radians([0, 180, 90, 270, 45, 135, 315, 225])
    for point, pixel, name in zip(points, pixels, names, strict=True):
        text = axes.text(point[0], point[1], short(name), size=8, ha="center", va="center")
        half = np.array(text.get_window_extent().size) / 2 + 1
        for reach, angle in ((reach, angle) for reach in range(4, 90, 9) for angle in angles):
            direction = np.array([np.cos(angle), np.sin(angle)]).round(6)
            centre = pixel + reach * direction + half * np.sign(direction)
            box = Bbox([centre - half, centre + half])
            if not box.count_overlaps(taken) and frame.count_contains(box.corners()) == 4:
                break
        taken.append(box)
        to_data = axes.transData.inverted().transform
        text.set_position(tuple(to_data(centre)))
        if reach > 10:
            axes.plot(
                *np.transpose([point, to_data(pixel + reach * direction)]),
                color=GREY,
                lw=0.5,
                scalex=False,
                scaley=False,
            )
