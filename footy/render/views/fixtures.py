"""A file's fixtures, one row each, league by league."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from footy.api.fixture_rates import FixtureRates
from footy.arrays import Floats
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import fixture_name

_ALONE = ("Model\nalone", "Market\nalone")


def fixture_tables(
    fixtures: FixtureRates, columns: Mapping[str, Sequence[str]], title: str = ""
) -> Iterator[Block]:
    """`columns` has a text for each fixture under each title."""
    names = list(map(fixture_name, *fixtures.names.T, fixtures.neutral.tolist()))
    rows_of, alone = defaultdict(list), _before_blending(fixtures)
    for row, league in enumerate(fixtures.league_names().tolist()):
        rows_of[league].append(row)
    for league, rows in rows_of.items():
        label = (league or "No league named") if len(rows_of) > 1 else ""
        if heading := ": ".join(filter(None, [title, label])):
            yield Heading(heading)
        is_priced = any(row in alone for row in rows)
        lines = [
            [
                names[row],
                *(texts[row] for texts in columns.values()),
                *alone.get(row, ["", "no odds"]) * is_priced,
            ]
            for row in rows
        ]
        titles = figures(*columns, *_ALONE * is_priced)
        yield Table([Column("Match"), *titles], lines, is_compact=is_priced)
    if fixtures.neutral.any():
        yield Note("(n) is on neutral ground.", is_quiet=True)
    if fixtures.blend and alone:
        weights = fixtures.blend.weights[fixtures.is_rated]
        yield Note(
            f"The prices have {np.nanmax(weights):.0%} of the weight. The last two columns are "
            "home win / draw / away win, in %.",
            is_quiet=True,
        )


def _before_blending(fixtures: FixtureRates) -> dict[int, list[str]]:
    """The model's chances and the market's for each priced fixture, if the model rates any."""
    blend = fixtures.blend
    if blend is None or not fixtures.is_rated[blend.weights >= 0].any():
        return {}
    return {
        row: [
            _in_percent(blend.model[:, row]) if fixtures.is_rated[row] else "unrated",
            _in_percent(blend.market[:, row]),
        ]
        for row in np.flatnonzero(blend.weights >= 0).tolist()
    }


def _in_percent(chances: Floats) -> str:
    return "/".join(f"{100 * chance:.0f}" for chance in chances.tolist())
