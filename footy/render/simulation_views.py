"""Cups and seasons in the terminal."""

from typing import TYPE_CHECKING

from footy.api.report import Row
from footy.api.simulate import Competitions, CupFixtures, CupForecast
from footy.render.match_views import fixture_name
from footy.render.terminal import heading, model_lines, percent, say, table
from footy.wording import counted

if TYPE_CHECKING:  # it would import pandas, which a cup does without
    from footy.api.season import SeasonForecast


def round_title(name: str) -> str:
    return name.replace("_of_", " of\n").replace("_", "\n").capitalize()


def _error_line(runs: int) -> None:
    say(
        f"Simulation error: one standard error is at most {50 / runs**0.5:.2g} percentage points.",
        "dim",
    )


def show_cup(report: CupForecast, groups: bool) -> None:
    played = f", after {counted(report.played, 'match')}" * bool(report.played)
    heading(f"{report.competition}: {counted(report.runs, 'run')}{played}")
    say()
    table(
        ["Team", *(f">{round_title(name)}" for name in report.rounds), ">+/-"],
        [
            [
                team["team"],
                *(percent(team[name]) for name in report.rounds),
                f"{100 * team['error']:.2f}",
            ]
            for team in report.teams
        ],
    )
    _error_line(report.runs)
    for name in sorted({team["group"] for team in report.teams if "group" in team}) * groups:
        say()
        _positions(f"Group {name}", [team for team in report.teams if team.get("group") == name])
    for name, ties in list(report.pairings.items())[-1:] * bool(report.played):
        say()
        say(f"{round_title(name)}: {'; '.join(' v '.join(tie) for tie in ties)}.")
    model_lines(report.model)


def by_mean_position(teams: list[Row]) -> list[Row]:
    return sorted(teams, key=lambda team: sum(at * p for at, p in enumerate(team["positions"])))


def _positions(title: str, teams: list[Row]) -> None:
    """A long table shows whole percentages."""

    def cell(chance: float) -> str:
        return (
            percent(chance) if len(teams) < 8 else f"{100 * chance:.0f}" if chance >= 0.005 else "."
        )

    places = [f">{place}" for place in range(1, len(teams) + 1)]
    table(
        [title, *places],
        [[team["team"], *map(cell, team["positions"])] for team in by_mean_position(teams)],
        gap=2 if len(teams) < 8 else 1,
    )


def show_fixtures(report: CupFixtures) -> None:
    rows = [
        (row["group"], fixture_name(row["home"], row["away"], row["neutral"]))
        for row in report.fixtures
    ]
    table(["Group", "Match; (n) is on neutral ground"], rows)


def show_competitions(report: Competitions) -> None:
    table(
        ["Competition", "Name", ">Teams", ">Start"],
        [
            [row[key] for key in ("competition", "name", "teams", "start")]
            for row in report.competitions
        ],
    )
    say()
    say("To start your own: footy simulate euro-2024 --template > cup.toml")


def show_season(report: "SeasonForecast", positions: bool) -> None:
    rules = report.rules
    heading(
        f"Season {report.season}: {report.played:,} played, {report.remaining:,} to play, "
        f"{counted(report.runs, 'run')}"
    )
    say()
    table(
        [
            ">#",
            "Team",
            ">P",
            ">GD",
            ">Pts",
            ">Final\npts",
            ">80%\nrange",
            ">Title",
            f">Top {rules['top']}",
            f">Last {rules['relegated']}",
        ],
        [
            [
                team["position"] if report.played else "-",
                team["team"],
                team["played"],
                f"{team['goal_difference']:+}",
                f"{team['points']}{'*' * bool(team['deducted'])}",
                f"{team['expected_points']:.1f}",
                f"{team['low']}-{team['high']}",
                *(percent(team[key]) for key in ("title", "top", "relegation")),
            ]
            for team in report.teams
        ],
        keys=2,
    )
    if positions:
        say()
        _positions("Position, in %", report.teams)
    say()
    if docked := [
        f"{team['team']} {team['deducted']}" for team in report.teams if team["deducted"]
    ]:
        say(f"* Points deducted: {', '.join(docked)}.")
    if report.remaining:
        say(f"The remaining fixtures come from {report.fixtures}.")
    steps = "".join(
        f"{step.replace('_', ' ')}, " for step in rules["tie_breaks"] if step != "restart"
    )
    say(f"Rules ({rules['name']}): {rules['win_points']} points a win; then {steps}lots.")
    _error_line(report.runs)
    model_lines(report.model)
