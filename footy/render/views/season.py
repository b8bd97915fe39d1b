"""A league's table so far, and its forecast."""

from collections.abc import Iterator, Sequence

from footy.api.league.table import SeasonTeam
from footy.api.season import SeasonForecast
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import model_notes, percent, round_title
from footy.render.views.positions import positions_table, signed, simulation_error
from footy.render.views.stakes import importance_view, overdue_note, pairings_note, timeline_view
from footy.seasons import UNDATED
from footy.wording import counted

BASES = {
    "presumed": "format presumed",
    "learnt": "format learnt from the files",
    "seen": "the files' fixtures are taken as the whole season",
    "listed": "the files' fixtures are taken as the whole season",
    "assumed": "a double round robin is assumed",
}


def season_title(league: str, season: str) -> str:
    if season == UNDATED:
        return league or "The league"
    return f"{league or 'Season'} {season}"


def zone_titles(forecast: SeasonForecast) -> dict[str, str]:
    """Where footy has no rules, it does not claim that the last places go down."""
    rules = forecast.rules
    own = {"top": f"Top {rules['top']}"}
    if rules["basis"] not in ("rules", "presumed"):
        own["relegation"] = f"Last {'place' if rules['relegated'] == 1 else rules['relegated']}"
    return {name: own.get(name, round_title(name)) for name in rules["zones"]}


def zone_chance(team: SeasonTeam, zone: str) -> float | None:
    """The top places are not among a team's `zones`."""
    return team["zones"].get(zone, team["top"])


def season_view(forecast: SeasonForecast, with_positions: bool = False) -> Iterator[Block]:
    rules, titles = forecast.rules, zone_titles(forecast)
    title = season_title(forecast.competition, forecast.season)
    heading = f"{forecast.played:,} played, {forecast.remaining:,} to play, "
    heading += counted(forecast.runs, "run")
    if rules["basis"] in BASES:
        heading += f"; {BASES[rules['basis']]}"
    yield Heading(f"{title}: {heading}", is_title=True)
    yield from overdue_note(forecast)
    groups = by_group(forecast.teams)
    for name, teams in groups.items() if forecast.played else ():
        yield _table_so_far(name, teams)
        yield from deductions_note(teams)
    for name, teams in groups.items():
        yield _forecast(name, teams, titles, forecast)
        yield from () if forecast.played else deductions_note(teams)
    if with_positions:
        is_overall = len(forecast.teams[0]["positions"]) == len(forecast.teams)
        for teams in [forecast.teams] if is_overall else groups.values():
            positions = {team["team"]: team["positions"] for team in teams}
            yield positions_table("Position, in %", positions)
    yield from importance_view(forecast, titles)
    yield from timeline_view(forecast, titles)
    if forecast.played:
        yield Note(
            f"Deserved: the average points for each team's {forecast.deserved_from}, for and "
            "against."
        )
    yield from season_notes(forecast, rules["name"])
    yield from model_notes(forecast.model)


def by_group(teams: Sequence[SeasonTeam]) -> dict[str, list[SeasonTeam]]:
    names = sorted({team.get("group", "") for team in teams})
    return {name: [team for team in teams if team.get("group", "") == name] for name in names}


def place_in(team: SeasonTeam, group: Sequence[SeasonTeam]) -> int:
    return 1 + sum(other["position"] < team["position"] for other in group)


def points_so_far(team: SeasonTeam) -> str:
    return f"{team['points']}{'*' if team['deducted'] else ''}"


def deductions_note(teams: Sequence[SeasonTeam]) -> Iterator[Note]:
    if docked := [f"{team['team']} {team['deducted']}" for team in teams if team["deducted"]]:
        yield Note(f"* Points deducted: {', '.join(docked)}.", is_quiet=True)


def points_range(team: SeasonTeam, dash: str) -> str:
    """Beside a minus sign, a dash could not be read."""
    return f"{team['low']}{' to ' if team['low'] < 0 else dash}{team['high']}"


def _table_so_far(name: str, teams: Sequence[SeasonTeam]) -> Table:
    rows = [
        [
            place_in(team, teams),
            team["team"],
            *(team[count] for count in ("played", "won", "drawn", "lost")),
            f"{team['goals_for']}-{team['goals_against']}",
            signed(team["goal_difference"]),
            points_so_far(team),
            f"{team['deserved_points']:.1f}",
        ]
        for team in teams
    ]
    titles = ("P", "W", "D", "L", "Goals", "GD", "Pts", "Deserved")
    return Table([*figures("#"), Column(name or "Team"), *figures(*titles)], rows, keys=2)


def _forecast(
    name: str, teams: Sequence[SeasonTeam], titles: dict[str, str], forecast: SeasonForecast
) -> Table:
    rows = []
    for team in teams:
        points = [f"{team['expected_points']:.1f}", points_range(team, "-")]
        chances = [zone_chance(team, zone) for zone in titles]
        place = place_in(team, teams) if forecast.played else "-"
        rows.append(
            [place, team["team"], *points[: 2 * bool(forecast.remaining)], *map(percent, chances)]
        )
    columns = ["Final\npts", "80%\nrange"] if forecast.remaining else []
    columns += titles.values()
    return Table(
        [*figures("#"), Column(name or "Team"), *figures(*columns)],
        rows,
        keys=2,
        is_compact=len(titles) > 4,
    )


def season_notes(forecast: SeasonForecast, rules_name: str) -> Iterator[Block]:
    rules = forecast.rules
    yield from pairings_note(forecast)
    if forecast.remaining:
        yield Note(f"The remaining fixtures come from {forecast.fixtures}.")
    steps = "".join(
        f"{step.replace('_', ' ')}, " for step in rules["tie_breaks"] if step != "restart"
    )
    draw = "" if rules["draw_points"] == 1 else f" and {rules['draw_points']} a draw"
    yield Note(f"Rules ({rules_name}): {rules['win_points']} points a win{draw}; then {steps}lots.")
    if rules["format"]:
        yield Note(f"Format: {rules['format']}.")
    yield simulation_error(forecast.runs)
