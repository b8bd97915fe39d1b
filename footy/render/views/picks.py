"""Picks for a pool."""

from collections.abc import Iterator

from footy.api.pick import Picks, ScorePick
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import match_title, percent
from footy.render.views.blend import blend_blocks, source_notes
from footy.render.views.fixtures import fixture_tables


def _score(pick: ScorePick) -> str:
    return f"{pick['home_goals']}-{pick['away_goals']}"


def picks_view(report: Picks) -> Iterator[Block]:
    first = report.picks[0]
    if "runners_up" in first:
        columns = {
            "Pick": list(map(_score, report.picks)),
            "Points": [f"{pick['expected_points']:.2f}" for pick in report.picks],
            "Runners-up": [
                ", ".join(
                    f"{_score(other)} ({other['expected_points']:.2f})"
                    for other in pick["runners_up"][:2]
                )
                for pick in report.picks
            ],
        }
        yield from fixture_tables(report.fixtures, columns)
    else:
        title = match_title(first["home"], first["away"], first["neutral"], report.model)
        yield Heading(f"{title}: pick {_score(first)}", is_title=True)
        scores = [
            (_score(pick), f"{pick['expected_points']:.2f}", percent(pick["probability"]))
            for pick in report.picks
        ]
        yield Table([Column("Score"), *figures("Points", "Chance of it")], scores)
    whose = f"{report.pool.capitalize()}'s rule" if report.pool else "Rule"
    yield Note(f"Points are averages. {whose}: {report.rule}")
    yield from blend_blocks(report.blend, first["home"], first["away"])
    yield from source_notes(report.model, report.fixtures.blended_from(0))
