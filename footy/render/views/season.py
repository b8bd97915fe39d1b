"""A league's table so far, and its forecast."""

from collections.abc import Iterator

from footy.api.season import SeasonForecast, SeasonTeam
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import model_notes, percent
from footy.render.views.positions import positions_table, simulation_error
from footy.wording import counted


def season_view(report: SeasonForecast, with_positions: bool = False) -> Iterator[Block]:
    rules = report.rules
    counts = (
        f"{report.played:,} played, {report.remaining:,} to play, {counted(report.runs, 'run')}"
    )
    yield Heading(f"Season {report.season}: {counts}", is_title=True)
    titles = (
        "P",
        "GD",
        "Pts",
        "Final\npts",
        "80%\nrange",
        "Title",
        f"Top {rules['top']}",
        f"Last {rules['relegated']}",
    )
    rows = [_row(team, has_begun=report.played > 0) for team in report.teams]
    yield Table([*figures("#"), Column("Team"), *figures(*titles)], rows, keys=2)
    if with_positions:
        yield positions_table(
            "Position, in %", {team["team"]: team["positions"] for team in report.teams}
        )
    if docked := [
        f"{team['team']} {team['deducted']}" for team in report.teams if team["deducted"]
    ]:
        yield Note(f"* Points deducted: {', '.join(docked)}.")
    if report.remaining:
        yield Note(f"The remaining fixtures come from {report.fixtures}.")
    steps = "".join(
        f"{step.replace('_', ' ')}, " for step in rules["tie_breaks"] if step != "restart"
    )
    yield Note(f"Rules ({rules['name']}): {rules['win_points']} points a win; then {steps}lots.")
    yield simulation_error(report.runs)
    yield from model_notes(report.model)


def _row(team: SeasonTeam, has_begun: bool) -> list[object]:
    return [
        team["position"] if has_begun else "-",
        team["team"],
        team["played"],
        f"{team['goal_difference']:+}",
        f"{team['points']}*" if team["deducted"] else team["points"],
        f"{team['expected_points']:.1f}",
        f"{team['low']}-{team['high']}",
        *map(percent, (team["title"], team["top"], team["relegation"])),
    ]
