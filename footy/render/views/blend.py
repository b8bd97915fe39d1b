"""The model, the market and their blend, side by side."""

from collections.abc import Iterator

import numpy as np

from footy.api.fixture_rates import Blended, FixtureRates
from footy.api.result import ModelUsed
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import fixture_name, model_notes, percent


def blend_blocks(blend: Blended | None, home: str, away: str) -> Iterator[Block]:
    """For one match."""
    if blend is None or blend["model"] is None:
        return
    yield Heading(f"The prices have {blend['market_weight']:.0%} of the weight")
    sources = (blend["model"], blend["market"], blend["blend"])
    yield Table(
        [Column("Result"), *figures("Model", "Market", "Blend")],
        [
            [f"{home} win", *(percent(each["home_win"]) for each in sources)],
            ["Draw", *(percent(each["draw"]) for each in sources)],
            [f"{away} win", *(percent(each["away_win"]) for each in sources)],
        ],
    )


def blend_table(fixtures: FixtureRates) -> Iterator[Block]:
    """For a file."""
    blend = fixtures.blend
    if blend is None or not len(shown := np.flatnonzero(fixtures.is_rated & (blend.weights >= 0))):
        return
    yield Heading("Home win, draw and away win, in %")
    rows = [
        [
            fixture_name(home, away, bool(fixtures.neutral[at])),
            *(
                " ".join(f"{100 * chance:2.0f}" for chance in chances[:, at])
                for chances in (blend.model, blend.market, blend.blend)
            ),
        ]
        for at, (home, away) in zip(shown.tolist(), fixtures.names[shown], strict=True)
    ]
    yield Table([Column("Match"), *figures("Model", "Market", "Blend")], rows)
    yield Note(
        f"The prices have {blend.weights[shown[0]]:.0%} of the weight.",
        is_quiet=True,
    )


def source_notes(model: ModelUsed | None, blend: Blended | None) -> list[Block]:
    """What a forecast came from. `blend` is that of any of its matches."""
    if model is None and blend and blend["model"] is None:
        return [Note("From the prices alone; no model.", is_quiet=True)]
    return model_notes(model)
