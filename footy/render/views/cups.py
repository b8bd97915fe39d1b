"""Cups: the forecast, the matches to play, and those that are bundled."""

from collections.abc import Iterator

from footy.api.simulate import BundledCompetitions, CupFixtures, CupForecast
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import fixture_name, model_notes, percent, round_title
from footy.render.views.positions import positions_table, simulation_error
from footy.wording import counted


def cup_view(report: CupForecast, with_groups: bool = False) -> Iterator[Block]:
    played = f", after {counted(report.played, 'match')}" if report.played else ""
    yield Heading(f"{report.competition}: {counted(report.runs, 'run')}{played}", is_title=True)
    rows = [
        [team["team"], *map(percent, report.reached(team)), f"{100 * team['error']:.2f}"]
        for team in report.teams
    ]
    yield Table([Column("Team"), *figures(*map(round_title, report.rounds), "+/-")], rows)
    yield simulation_error(report.runs)
    if with_groups:
        for name in sorted({team["group"] for team in report.teams if "group" in team}):
            members = {
                team["team"]: team["positions"]
                for team in report.teams
                if team.get("group") == name
            }
            yield positions_table(f"Group {name}", members)
    if report.played and report.pairings:
        name, ties = list(report.pairings.items())[-1]
        yield Note(f"{round_title(name)}: {'; '.join(' v '.join(tie) for tie in ties)}.")
    yield from model_notes(report.model)


def cup_fixtures_view(report: CupFixtures) -> Iterator[Block]:
    rows = [
        (row["group"], fixture_name(row["home"], row["away"], row["neutral"]))
        for row in report.fixtures
    ]
    yield Table([Column("Group"), Column("Match; (n) is on neutral ground")], rows)


def bundled_view(report: BundledCompetitions) -> Iterator[Block]:
    rows = [
        (row["competition"], row["name"], row["teams"], row["start"]) for row in report.competitions
    ]
    yield Table([Column("Competition"), Column("Name"), *figures("Teams", "Start")], rows)
    yield Note("To start your own: footy simulate euro-2024 --template > cup.toml")
