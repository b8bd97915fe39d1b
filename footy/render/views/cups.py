"""Cups: the forecast, the matches to play, and those that are bundled."""

from collections.abc import Iterator

from footy.api.simulate import BundledCompetitions, CupFixtures, CupForecast, CupTeam
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import fixture_name, model_notes, percent, round_title
from footy.render.views.positions import positions_table, simulation_error
from footy.render.views.stakes import importance_view, pairings_note, timeline_view
from footy.wording import counted


def outcome_titles(report: CupForecast) -> dict[str, str]:
    zones = [name for name in report.teams[0].get("zones", {}) if name != "title"]
    return {name: round_title(name) for name in (*report.rounds, *zones)}


def followed(report: CupForecast) -> dict[str, str]:
    """The outcomes in order of interest, the winner first."""
    titles = outcome_titles(report)
    return {name: titles[name] for name in (*reversed(report.rounds), *titles)}


def chances_of(report: CupForecast, team: CupTeam) -> list[float]:
    """In the order of `outcome_titles`."""
    zones = team.get("zones", {})
    return report.reached(team) + [zones[name] for name in zones if name != "title"]


def cup_view(report: CupForecast, with_groups: bool = False) -> Iterator[Block]:
    played = f", after {counted(report.played, 'match')}" if report.played else ""
    played += f", to {report.as_of}" if report.as_of else ""
    yield Heading(f"{report.competition}: {counted(report.runs, 'run')}{played}", is_title=True)
    titles, has_winner = outcome_titles(report), "winner" in report.rounds
    rows = [[team["team"], *map(percent, chances_of(report, team))] for team in report.teams]
    columns = [Column("Team"), *figures(*titles.values())]
    if has_winner and len(titles) == len(report.rounds):
        columns += figures("+/-")
        for row, team in zip(rows, report.teams, strict=True):
            row.append(f"{100 * team['error']:.2f}")
    if titles:
        yield Table(columns, rows)
    if with_groups or not titles:
        for name in sorted({team["group"] for team in report.teams if "group" in team}):
            members = {
                team["team"]: team["positions"]
                for team in report.teams
                if team.get("group") == name
            }
            yield positions_table(f"Group {name}", members)
    yield from importance_view(report, titles)
    yield from timeline_view(report, followed(report))
    yield from pairings_note(report)
    yield simulation_error(report.runs)
    yield from model_notes(report.model)


def cup_fixtures_view(report: CupFixtures) -> Iterator[Block]:
    rows = [
        (row["group"], fixture_name(row["home"], row["away"], row["neutral"]))
        for row in report.fixtures
    ]
    yield Table([Column("Group"), Column("Match; (n) is on neutral ground")], rows)


def bundled_view(report: BundledCompetitions) -> Iterator[Block]:
    rows = [
        (
            *(row[key] for key in ("competition", "name", "teams", "start")),
            "to be played" if row["to_play"] else "over",
        )
        for row in sorted(report.competitions, key=lambda row: row["start"], reverse=True)
    ]
    columns = [Column("Competition"), Column("Name"), *figures("Teams", "Start"), Column("State")]
    yield Table(columns, rows, is_compact=True)
    yield Note(f"The state is as of {report.as_of}, the last match in the bundled ratings.")
    yield Note(f"Leagues, for footy season: {', '.join(report.leagues)}.")
    yield Note("To start your own: footy simulate euro-2024 --template > cup.toml")
