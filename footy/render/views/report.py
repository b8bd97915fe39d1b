"""A league's or a cup's page, as blocks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from footy.api.cup.table import CupTeam
from footy.api.league.table import SeasonTeam
from footy.api.report import OWN_RULES, Report
from footy.api.season import SeasonForecast
from footy.api.simulate import CupForecast
from footy.render.blocks import Column, Facts, Heading, HeatChart, Note, Table, figures
from footy.render.page_blocks import (
    Bracket,
    Chance,
    Figure,
    Grid,
    LineChart,
    PageBlock,
    Panel,
    PointsRange,
    Section,
)
from footy.render.phrases import one_line, percent, round_title
from footy.render.views import report_parts as parts
from footy.render.views import season as league
from footy.render.views.cups import (
    chances_of,
    followed,
    groups_of,
    has_begun,
    outcome_titles,
    skipped_round_notes,
    zones_of,
)
from footy.render.views.headline import league_lines, title_line
from footy.render.views.match_cards import matches_section
from footy.render.views.positions import by_mean_position, signed, simulation_error
from footy.render.views.stakes import overdue_note, past_chance
from footy.wording import counted

_MOST_PANELS = 128  # these two keep the page under 2 MB
_MOST_POSITIONS = 128
_MOST_LIKELY = 16
_ZONES_ON_A_PHONE, _ROUNDS_ON_A_PHONE = 3, 4
_RATING = "A rating is attack over defence, and an average team in the data has 1."
_POSITIONS = "In %. A dot is under 0.5%, and a blank is impossible."


def report_view(report: Report) -> Iterator[PageBlock]:
    if isinstance(report.forecast, SeasonForecast):
        return _league_page(report, report.forecast)
    return _cup_page(report, report.forecast)


def _top(report: Report, title: str, headline: Iterable[Note]) -> Iterator[PageBlock]:
    yield Heading(report.title or title, is_title=True)
    yield from headline
    played = report.forecast.played
    state = f"After {counted(played, 'match')}" if played else "Before the first match"
    state += f", to {parts.long_date(report.as_of)}" if report.as_of else ""
    yield Note(f"{state}. From {counted(report.forecast.runs, 'simulation')}.", is_quiet=True)
    yield from overdue_note(report.forecast)
    if adjustments := report.forecast.model.get("adjustments"):
        yield Note(f"This is a what-if: {'; '.join(adjustments)}.")
    if report.has_hindsight:
        yield Note("The ratings have seen later matches, so this is partly hindsight.", True)


def _league_page(report: Report, season: SeasonForecast) -> Iterator[PageBlock]:
    titles, groups = league.zone_titles(season), league.by_group(season.teams)
    yield from _top(
        report, league.season_title(season.competition, season.season), league_lines(season)
    )
    basis = league.BASES.get(season.rules["basis"])
    yield Section("Table", "The table", _RATING + (f" Rules: {basis}." if basis else ""))
    for name, teams in groups.items():
        yield _league_table(report, season, name, teams, titles)
        yield from league.deductions_note(teams)
    yield from matches_section(report, titles)
    yield from parts.timeline_section(report, titles)
    yield Section("Positions", "Chance of each final position", _POSITIONS)
    is_overall = len(season.teams[0]["positions"]) == len(season.teams)
    for name, teams in ({"": season.teams} if is_overall else groups).items():
        yield from _positions(name, {team["team"]: team["positions"] for team in teams})
    yield Section("Teams", "Team by team")
    fixtures = parts.fixtures_by_team(report)
    for at, team in enumerate(season.teams[:_MOST_PANELS]):
        yield _league_panel(report, season, team, titles, fixtures)._replace(is_open=at == 0)
    yield from parts.accuracy_section(report)
    rules_name = season.rules["name"]
    if report.settings.get("rules") == OWN_RULES:
        rules_name = OWN_RULES
    for note in league.season_notes(season, rules_name):
        yield note._replace(is_quiet=True) if isinstance(note, Note) else note


def _zone_chances(team: SeasonTeam, titles: Mapping[str, str]) -> list[Chance]:
    return [Chance(league.zone_chance(team, zone), "releg" in zone) for zone in titles]


def _league_table(
    report: Report,
    season: SeasonForecast,
    name: str,
    teams: Sequence[SeasonTeam],
    titles: Mapping[str, str],
) -> Table:
    on_a_phone = _zones_on_a_phone(titles)
    columns = [*figures("#"), Column(name or "Team"), *figures("P")]
    columns += [Column(title, True, is_extra=True) for title in ("W", "D", "L", "GF", "GA")]
    columns += [Column("GD", True, len(titles) > 2), *figures("Pts"), Column("Rating", True, True)]
    if season.remaining:
        columns += [Column("Proj. pts", True, len(titles) > 2), Column("80% range", True, True)]
    columns += [Column(title, True, zone not in on_a_phone) for zone, title in titles.items()]
    rows = [
        [
            league.place_in(team, teams) if season.played else "-",
            team["team"],
            *(
                team[key]
                for key in ("played", "won", "drawn", "lost", "goals_for", "goals_against")
            ),
            Figure(signed(team["goal_difference"]), team["goal_difference"]),
            Figure(league.points_so_far(team), team["points"]),
            parts.rating_cell(report, team["team"]),
            *(_projection(team) if season.remaining else ()),
            *_zone_chances(team, titles),
        ]
        for team in teams
    ]
    return Table(columns, rows, keys=2)


def _zones_on_a_phone(titles: Mapping[str, str]) -> list[str]:
    first = ("promotion" if "promotion" in titles else "title", "relegation", "play_off")
    return sorted(titles, key=lambda zone: zone not in first)[:_ZONES_ON_A_PHONE]


def _projection(team: SeasonTeam) -> list[Figure]:
    expected = team["expected_points"]
    return [Figure(f"{expected:.1f}", expected), Figure(league.points_range(team, "–"), expected)]


def _positions(name: str, positions: Mapping[str, Sequence[float]]) -> Iterator[PageBlock]:
    teams = by_mean_position(positions)
    places = max(map(len, positions.values()))
    if name:
        yield Heading(name)
    if places > _MOST_POSITIONS:
        yield Note(f"There are too many to show: the limit is {_MOST_POSITIONS}.")
    else:
        yield HeatChart(teams, range(1, places + 1), [positions[team] for team in teams])


def _league_panel(
    report: Report,
    season: SeasonForecast,
    team: SeasonTeam,
    titles: Mapping[str, str],
    fixtures: Mapping[str, list[PageBlock]],
) -> Panel:
    name, chances = team["team"], _zone_chances(team, titles)
    record = f"W{team['won']} D{team['drawn']} L{team['lost']}"
    pairs = zip(
        map(one_line, titles.values()), (percent(each.value) for each in chances), strict=True
    )
    prospects: list[PageBlock] = [Facts(list(pairs))]
    if season.remaining:
        most = max(1, *(each["high"] for each in season.teams))
        points = PointsRange(
            team["points"], team["low"], team["expected_points"], team["high"], most
        )
        prospects.insert(0, points)
    columns: list[Sequence[PageBlock]] = [prospects, fixtures[name]]
    ratings = [day[name] for day in report.past_ratings.values()]
    if sum(rating is not None for rating in ratings) > 1:
        columns.insert(0, [LineChart("Rating", list(report.past_ratings), {name: ratings}, False)])
    return Panel(name, f"{team['points']} pts, {record}", [Grid(columns)])


def _cup_page(report: Report, cup: CupForecast) -> Iterator[PageBlock]:
    titles = outcome_titles(cup)
    winners = {team["team"]: team.get("winner") for team in cup.teams}
    yield from _top(report, cup.competition, title_line(winners))
    yield Section("Chances", "Chance of reaching each round", _RATING)
    yield _cup_table(report, cup, titles)
    yield from skipped_round_notes(cup)
    yield from _tables_so_far(cup, titles)
    yield from matches_section(report, titles)
    yield from parts.timeline_section(report, followed(cup))
    yield from _groups(cup)
    yield from _bracket(cup)
    yield Section("Teams", "Team by team")
    fixtures = parts.fixtures_by_team(report)
    for at, team in enumerate(cup.teams[:_MOST_PANELS]):
        yield _cup_panel(report, cup, team, fixtures)._replace(is_open=at == 0)
    yield from parts.accuracy_section(report)
    yield simulation_error(cup.runs)


def _cup_table(report: Report, cup: CupForecast, titles: Mapping[str, str]) -> Table:
    """A phone has room for the first round, a zone such as the top eight, and the last rounds."""
    zones = zones_of(cup)
    kept = [*cup.rounds[:1], *cup.rounds[-1:], *zones[:1], *cup.rounds[-2:0:-1], *zones[1:]]
    kept = kept[:_ROUNDS_ON_A_PHONE]
    columns = [Column("Team"), Column("Rating", True, True)]
    columns += [Column(title, True, name not in kept) for name, title in titles.items()]
    rows = [
        [team["team"], parts.rating_cell(report, team["team"]), *map(Chance, chances_of(cup, team))]
        for team in cup.teams
    ]
    return Table(columns, rows)


def _tables_so_far(cup: CupForecast, titles: Mapping[str, str]) -> Iterator[PageBlock]:
    """A lone table has room for the chances that it settles: any zones, and the first round."""
    if not has_begun(cup):
        return
    groups = groups_of(cup)
    zones = zones_of(cup)
    shown = [*zones[:2], *cup.rounds[:1]] if len(groups) == 1 else []

    def row(team: CupTeam) -> list[object]:
        chances = dict(zip(titles, chances_of(cup, team), strict=True))
        difference = Figure(signed(team["group_goal_difference"]), team["group_goal_difference"])
        record = [
            team["group_position"],
            team["team"],
            team["group_played"],
            difference,
            team["group_points"],
        ]
        return [*record, *(Chance(chances[name], "releg" in name) for name in shown)]

    columns = [*figures("#"), Column("Team"), *figures("P", "GD", "Pts")]
    columns += figures(*(titles[name] for name in shown))
    tables = {name: Table(columns, list(map(row, teams)), keys=2) for name, teams in groups.items()}
    if len(tables) == 1:
        yield Section("Table", "The table so far")
        yield from tables.values()
    else:
        yield Section("Tables", "The groups so far")
        yield Grid([[Heading(name), own._replace(is_compact=True)] for name, own in tables.items()])


def _groups(cup: CupForecast) -> Iterator[PageBlock]:
    groups = {
        title: {team["team"]: team["positions"] for team in teams}
        for title, teams in groups_of(cup).items()
    }
    if len(groups) == 1:
        yield Section("Positions", "Chance of each position in the table", _POSITIONS)
        yield from _positions("", *groups.values())
    elif groups:
        yield Section("Groups", "Chance of each position in the group", _POSITIONS)
        yield Grid([list(_positions(*group)) for group in groups.items()])


def _bracket(cup: CupForecast) -> Iterator[PageBlock]:
    """A round's ties, once they are all known; until then, the teams likeliest to play in it."""
    reached = {
        team["team"]: dict(zip(cup.rounds, cup.reached(team), strict=True)) for team in cup.teams
    }
    rounds: dict[str, list[list[tuple[str, float]]]] = {}
    for name, following in zip(cup.rounds, [*cup.rounds[1:], None], strict=True):
        playing = {
            team["team"]: team.get("plays_in", {}).get(name, reached[team["team"]][name])
            for team in cup.teams
        }
        ties = cup.pairings.get(name, [])
        if following and ties and set(playing.values()) <= {0, 1}:
            rounds[round_title(name)] = [
                [(team, reached[team][following]) for team in tie if team in reached]
                for tie in ties
            ]
        elif places := min(round(sum(playing.values())), _MOST_LIKELY):
            teams = sorted(playing, key=lambda team: -playing[team])[:places]
            is_settled = name == "winner" and playing[teams[0]] == 1
            title = round_title(name) if is_settled else f"{round_title(name)}: likeliest"
            rounds[title] = [[(team, min(playing[team], 1)) for team in teams]]
    if rounds:
        about = "A known tie has each side's chance of going through. "
        about += "Other rounds have the chance of playing in them."
        yield Section("Bracket", "The knock-out rounds", about)
        yield Bracket(rounds)


def _cup_panel(
    report: Report, cup: CupForecast, team: CupTeam, fixtures: Mapping[str, list[PageBlock]]
) -> Panel:
    name, titles = team["team"], outcome_titles(cup)
    pairs = zip(map(one_line, titles.values()), map(percent, chances_of(cup, team)), strict=True)
    columns: list[Sequence[PageBlock]] = [[Heading("Chances"), Facts(list(pairs))], fixtures[name]]
    past = [row for row in cup.timeline or () if row["team"] == name]
    if len(past) > 1 and titles:
        lines = {
            one_line(title): [past_chance(row, outcome) for row in past]
            for outcome, title in list(followed(cup).items())[:6]
        }
        columns.insert(0, [LineChart("How they have moved", [row["date"] for row in past], lines)])
    summary = f"winner {percent(team['winner'])}" if "winner" in team else ""
    return Panel(name, summary, [Grid(columns)])
