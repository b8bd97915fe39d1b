"""Shots, xG and odds. A bad cell here costs that figure, never the match."""

import numpy as np
import pandas as pd

from footy.arrays import Array, Floats
from footy.matches import MAX_SCORE
from footy.probability.odds import from_american, is_usable
from footy.reading import cells
from footy.reading.layout import Layout
from footy.reading.tables import cell_text

_HIGHEST = {"shots": MAX_SCORE, "shots_on_target": MAX_SCORE, "xg": 30}


def _pairs(layout: Layout) -> dict[str, list[int]]:
    roles = layout.roles
    return {
        kind: [roles[f"{side}_{kind}"] for side in ("home", "away") if f"{side}_{kind}" in roles]
        for kind in _HIGHEST
    }


def measure_columns(layout: Layout) -> set[int]:
    books = [book for market in layout.books.values() for book in market]
    return {position for columns in (*_pairs(layout).values(), *books) for position in columns}


def _numbers(values: Array) -> Floats:
    if values.dtype.kind in "fiu":
        return values.astype(float)
    codes, found = pd.factorize(values)
    numbers: Floats = np.array([*(cells.number(cell_text(cell)) for cell in found), np.nan])[codes]
    return numbers


def read_measures(layout: Layout, columns: dict[int, Array]) -> dict[str, Floats]:
    measures = {}
    for kind, pair in _pairs(layout).items():
        if len(pair) == 2:
            values = np.stack([_numbers(columns[position]) for position in pair])
            # Some sources write 0 or -1 for both sides when they do not know.
            is_sane = ((values >= 0) & (values <= _HIGHEST[kind])).all(axis=0) & values.any(axis=0)
            measures[kind] = np.where(is_sane, values, np.nan)
    for market, books in layout.books.items():
        for book in books:  # each row takes the first book that is usable in it
            prices = np.stack([_numbers(columns[position]) for position in book])
            prices = np.where((np.abs(prices) >= 100).all(axis=0), from_american(prices), prices)
            best = measures.setdefault(market, np.full(prices.shape, np.nan))
            np.copyto(best, prices, where=np.isnan(best[0]) & is_usable(prices))
            if not np.isnan(best[0]).any():
                break
    return {kind: values for kind, values in measures.items() if not np.isnan(values[0]).all()}
