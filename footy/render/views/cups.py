"""Cups: the forecast, the matches to play, and those that are bundled."""

from collections.abc import Iterator

from footy.api.competitions import BundledCompetitions
from footy.api.cup.table import CupTeam
from footy.api.group_fixtures import CupFixtures
from footy.api.simulate import CupForecast
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import fixture_name, model_notes, one_line, percent, round_title
from footy.render.views.positions import positions_table, signed, simulation_error
from footy.render.views.stakes import importance_view, overdue_note, pairings_note, timeline_view
from footy.wording import counted


def zones_of(cup: CupForecast) -> list[str]:
    return [name for name in cup.teams[0].get("zones", {}) if name != "title"]


def outcome_titles(cup: CupForecast) -> dict[str, str]:
    titles = {name: round_title(name) for name in (*zones_of(cup), *cup.rounds)}
    # Under the round's own name, the teams likeliest to skip it would seem likeliest to play in it.
    return titles | {name: f"Top {count}" for name, count in cup.skipped_rounds.items()}


def skipped_round_notes(cup: CupForecast) -> list[Note]:
    return [
        Note(f"Top {count}: plays in the {one_line(round_title(name)).lower()}, or skips it.", True)
        for name, count in cup.skipped_rounds.items()
    ]


def followed(cup: CupForecast) -> dict[str, str]:
    """The outcomes in order of interest, the winner first."""
    titles = outcome_titles(cup)
    return {name: titles[name] for name in (*reversed(cup.rounds), *titles)}


def chances_of(cup: CupForecast, team: CupTeam) -> list[float]:
    """In the order of `outcome_titles`."""
    return [team["zones"][name] for name in zones_of(cup)] + cup.reached(team)


def groups_of(cup: CupForecast) -> dict[str, list[CupTeam]]:
    """By their titles, and each in the order of its table so far."""
    groups: dict[str, list[CupTeam]] = {}
    grouped = [team for team in cup.teams if "group" in team]
    for team in sorted(grouped, key=lambda team: (team["group"], team.get("group_position", 0))):
        name = team["group"]  # a letter or a number needs the word, and "League" or "East" does not
        groups.setdefault(name if len(name) > 2 else f"Group {name}".strip(), []).append(team)
    return groups


def has_begun(cup: CupForecast) -> bool:
    """Whether its groups have any result."""
    return any(team.get("group_played") for team in cup.teams)


def _table_so_far(title: str, teams: list[CupTeam]) -> Table:
    rows = [
        [
            team["group_position"],
            team["team"],
            team["group_played"],
            signed(team["group_goal_difference"]),
            team["group_points"],
        ]
        for team in teams
    ]
    return Table([*figures("#"), Column(title), *figures("P", "GD", "Pts")], rows, keys=2)


def cup_view(cup: CupForecast, with_groups: bool = False) -> Iterator[Block]:
    played = f", after {counted(cup.played, 'match')}" if cup.played else ""
    played += f", to {cup.as_of}" if cup.as_of else ""
    yield Heading(f"{cup.competition}: {counted(cup.runs, 'run')}{played}", is_title=True)
    yield from overdue_note(cup)
    titles, has_winner = outcome_titles(cup), "winner" in cup.rounds
    rows = [[team["team"], *map(percent, chances_of(cup, team))] for team in cup.teams]
    columns = [Column("Team"), *figures(*titles.values())]
    if has_winner and len(titles) == len(cup.rounds):
        columns += figures("+/-")
        for row, team in zip(rows, cup.teams, strict=True):
            row.append(f"{100 * team['error']:.2f}")
    if titles:
        yield Table(columns, rows)
        yield from skipped_round_notes(cup)
    if with_groups or not titles:
        for title, teams in groups_of(cup).items():
            if has_begun(cup):
                yield _table_so_far(title, teams)
            yield positions_table(title, {team["team"]: team["positions"] for team in teams})
    yield from importance_view(cup, titles)
    yield from timeline_view(cup, followed(cup))
    yield from pairings_note(cup)
    yield simulation_error(cup.runs)
    yield from model_notes(cup.model)


def cup_fixtures_view(cup: CupFixtures) -> Iterator[Block]:
    rows = [
        (row["group"], fixture_name(row["home"], row["away"], row["neutral"]))
        for row in cup.fixtures
    ]
    yield Table([Column("Group"), Column("Match; (n) is on neutral ground")], rows)


def bundled_view(bundled: BundledCompetitions) -> Iterator[Block]:
    rows = [
        (
            *(row[key] for key in ("competition", "name", "teams", "start")),
            "to be played" if row["to_play"] else "over",
        )
        for row in sorted(bundled.competitions, key=lambda row: row["start"], reverse=True)
    ]
    columns = [Column("Competition"), Column("Name"), *figures("Teams", "Start"), Column("State")]
    yield Table(columns, rows, is_compact=True)
    yield Note(f"The state is as of {bundled.as_of}, the last match in the bundled ratings.")
    yield Note(f"Leagues, for footy season: {', '.join(bundled.leagues)}.")
    yield Note("To start your own: footy simulate euro-2024 --template > cup.toml")
