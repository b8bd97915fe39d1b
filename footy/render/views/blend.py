"""The model, the market and their blend, side by side."""

from collections.abc import Iterator

from footy.api.fixture_rates import Blended
from footy.api.result import ModelUsed
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import model_notes, percent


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


def source_notes(model: ModelUsed | None, blend: Blended | None) -> list[Block]:
    """What a forecast came from. `blend` is that of any of its matches."""
    if model is None and blend and blend["model"] is None:
        return [Note("From the prices alone; no model.", is_quiet=True)]
    return model_notes(model)
