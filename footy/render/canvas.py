"""One style for every plot, readable without telling red from green."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import PowerNorm
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox

from footy.api.result import ModelUsed, announce
from footy.arrays import Floats
from footy.render.blocks import HeatChart
from footy.storage.saving import write_whole
from footy.wording import listed, shortened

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
PALE = "#D5D5D5"
_LONGEST_NAME = 26
_DPI, _LEAST_DPI = 130, 80
_MOST_PIXELS = 4e6  # each costs memory, so a very large plot is drawn less finely
_MOST_NUMBERED_COLUMNS = 36
_MISSING_LETTER = "Glyph .* missing from"

_STYLE = {
    "text.parse_math": False,  # a team may be called $5 Stars$
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.titleweight": "bold",
    "legend.frameon": False,
    "font.size": 9,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "grid.color": "#E8E8E8",
    "axes.axisbelow": True,
    "svg.hashsalt": "footy",
}


class StyledFigure(Figure):
    """It keeps its style whenever it is drawn, and shows itself in a notebook.

    pyplot does not know of it, so a notebook shows it only once and it needs no closing.
    """

    def draw(self, renderer: RendererBase) -> None:
        with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", _MISSING_LETTER)  # `new_figure` has said so
            return _encoded(self, "png")


@contextmanager
def new_figure() -> Iterator[Figure]:
    """Draw and save within the block, as the style applies to both."""
    with mpl.rc_context(_STYLE), warnings.catch_warnings(record=True, action="always") as caught:  # type: ignore[arg-type]
        figure = StyledFigure(layout="constrained")
        FigureCanvasAgg(figure)
        yield figure
    if any(re.match(_MISSING_LETTER, str(warning.message)) for warning in caught):
        announce(["The plot's font lacks some letters in these names, which show as boxes."])


def _encoded(figure: Figure, kind: str) -> bytes:
    content = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
    figure.savefig(content, format=kind, dpi=figure.dpi, metadata=undated.get(kind))
    return content.getvalue()


def save(figure: Figure, path: Path) -> None:
    write_whole(path, _encoded(figure, path.suffix[1:].lower()))


def short(name: str, longest: int = _LONGEST_NAME) -> str:
    return shortened(name, longest)


def set_page(figure: Figure, size: tuple[float, float], title: str, *footnotes: str) -> None:
    """Give the figure its size in inches, its title, and the small print below."""
    width, height = size
    figure.set_size_inches(size)
    figure.set_dpi(int(np.clip((_MOST_PIXELS / (width * height)) ** 0.5, _LEAST_DPI, _DPI)))
    left = 0.08 / width
    figure.suptitle(textwrap.fill(title, int(9.5 * width)), x=left, ha="left", size=12)
    small_print = " ".join(f"{note}." for note in (*footnotes, "Chart: footy") if note)
    figure.supxlabel(
        textwrap.fill(small_print, int(16 * width)), x=left, ha="left", size=8, color="#555555"
    )


def titled(competitions: Sequence[str], what: str) -> str:
    """A title that starts with the first of the competitions that have a name."""
    names = [short(name, 50) for name in dict.fromkeys(competitions) if name]
    return f"{listed(names, 2)}: {what}" if names else what[0].upper() + what[1:]


def ratings_date(model: ModelUsed | None) -> str:
    return f"Ratings from results to {model['last_date']}" if model and model["last_date"] else ""


def log_ticks(axis: Axis) -> None:
    """Plain numbers, and enough of them to read a value from."""
    low, high = sorted(axis.get_view_interval())
    if high <= 6 * low:
        axis.set_major_locator(MaxNLocator(8, steps=[1, 2, 2.5, 5, 10], min_n_ticks=4))
    else:
        steps = (
            (1, 1.5, 2, 3, 5, 7) if high <= 20 * low else (1, 2, 5) if high <= 1e3 * low else (1,)
        )
        axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())
    axis.grid(True)


def date_ticks(axis: Axis) -> None:
    locator = AutoDateLocator(minticks=4, maxticks=10)  # type: ignore[no-untyped-call]
    axis.set_major_locator(locator)
    axis.set_major_formatter(ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]


def has_room_for_numbers(columns: int) -> bool:
    return columns <= _MOST_NUMBERED_COLUMNS


def heat_map(axes: Axes, chart: HeatChart, decimals: int) -> None:
    """Percentages on a blue scale. Those that would show as zero are left blank.

    A very wide one has a key to its shades in place of numbers.
    """
    rows, columns, shares = chart.rows, chart.columns, 100 * np.array(chart.chances)
    scale = PowerNorm(0.5, 0, shares.max())
    # An image would be resampled to every pixel, in floats; a mesh costs only its cells.
    across, down = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    mesh = axes.pcolormesh(across, down, shares, cmap="Blues", norm=scale)
    axes.invert_yaxis()
    axes.set_yticks(range(len(rows)), [short(str(row)) for row in rows])
    axes.tick_params(length=0, top=True, labeltop=True, bottom=False, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
    if not has_room_for_numbers(len(columns)):
        step = 5 * math.ceil(len(columns) / 100)
        named = [0, *range(step - 1, len(columns), step)]
        axes.set_xticks(named, [str(columns[at]) for at in named])
        axes.tick_params(labelbottom=True, labelsize=8)
        axes.figure.colorbar(mesh, ax=axes, label="Chance, %", shrink=0.4, anchor=(0, 1), pad=0.02)
        return
    axes.set_xticks(range(len(columns)), [str(column) for column in columns])
    for row, column in np.argwhere(shares >= 0.5 / 10**decimals):
        share = shares[row, column]
        text = f"{max(share, 10**-decimals):.{decimals}f}"  # a half would round down to 0
        if float(text) == 100 and share < 100 - 1e-9:  # it is not yet certain
            text = f">{100 - 10**-decimals:.{decimals}f}"
        cell_text(axes, column, row, text, "white" if scale(share) > 0.65 else "black")


def cell_text(axes: Axes, x: float, y: float, text: str, colour: str = "black") -> None:
    """It lies within the axes, so the layout need not measure it."""
    axes.text(x, y, text, ha="center", va="center", color=colour, size=8, in_layout=False)


def label_points(figure: Figure, axes: Axes, points: Floats, names: Sequence[str]) -> None:
    """Name each point, clear of the others."""
    from adjustText import adjust_text

    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    texts = [
        axes.text(x, y, short(name), size=8, ha="center", va="center")
        for (x, y), name in zip(points, names, strict=True)
    ]
    reach = 3 * figure.dpi / 72  # a dot's radius and a little more
    centres = axes.transData.transform(points)
    taken = [Bbox([centre - reach, centre + reach]) for centre in centres]
    # adjustText alone leaves a name wedged among dots, so each starts from a free place. The
    # most crowded choose first.
    crowding = (np.linalg.norm(centres[:, None] - centres, axis=2) < 15 * reach).sum(axis=1)
    for at in np.argsort(-crowding, kind="stable"):
        taken.append(_move_to_free_place(axes, texts[at], taken, 1.5 * reach))
    # A limit on steps, and not on time, keeps the picture the same from run to run.
    adjust_text(
        texts,
        *points.T,
        target_x=points[:, 0],
        target_y=points[:, 1],
        ax=axes,
        iter_lim=200,
        expand=(1, 1),
        avoid_self=False,
        prevent_crossings=False,  # it swaps names into places too small for them
        force_explode=(0, 0),
        force_pull=(0, 0),
        min_arrow_len=0,
        arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.5, "shrinkA": 0},
    )


def _move_to_free_place(axes: Axes, text: Text, taken: Sequence[Bbox], step: float) -> Bbox:
    """Try each side and corner of the text's point, ever further out. Gives the room it takes."""
    start = text.get_window_extent().padded(step / 4)
    sides = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
    for distance, side in product(range(1, 16), sides):
        box = start.translated(*side * (np.array(start.size) / 2 + distance * step))
        if axes.bbox.count_contains(box.corners()) == 4 and not box.count_overlaps(taken):
            x, y = axes.transData.inverted().transform(box.get_points().mean(axis=0))
            text.set_position((x, y))
            return box
    return start
