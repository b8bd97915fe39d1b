"""Each team's next few matches: what it can expect from them, and how hard they are."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, TypedDict

import numpy as np

from footy.api.entrants import WhatIfs
from footy.api.fixture_file import WithdrawnOption, without_withdrawn
from footy.api.league.options import (
    CompetitionOption,
    DrawPointsOption,
    LeagueOptions,
    WinPointsOption,
)
from footy.api.league.ratings import OwnModelOption, SeasonRatings, read_season
from footy.api.league.rules import LeagueFormat, league_rules, note_on_labels
from footy.api.public import public
from footy.api.result import Cell, FirstRows, ModelUsed, Result, flat, rows_of
from footy.api.short_names import team_codes
from footy.api.simulation.rated_teams import RatedTeams
from footy.api.sources import SourceOption
from footy.arrays import Bools, Floats, Ints
from footy.competition.labels import is_play_off
from footy.competition.next_matches import NextMatches, next_matches, round_number
from footy.competition.standings import MAX_TABLE
from footy.errors import FootyError, UsageError, require_between
from footy.estimators.settings import Fitting
from footy.options import About, PathLike, optional_day
from footy.probability.grid import GoalRates
from footy.reading.options import Reading
from footy.reading.reader import MatchData
from footy.wording import option

_MOST_ROUNDS = 60


@dataclass(frozen=True, repr=False, eq=False)
class OutlookRequest(WhatIfs, Fitting, Reading):
    source: SourceOption
    next: Annotated[
        int, About("How many rounds or, if the files name none, matches for each team.", "N")
    ] = 6
    _: KW_ONLY
    model: OwnModelOption = None
    competition: CompetitionOption = None
    rules: Annotated[
        PathLike | None,
        About("Take the points from a league that fetch names, or a competition file.", "NAME"),
    ] = None
    win_points: WinPointsOption = None
    draw_points: DrawPointsOption = None
    withdrawn: WithdrawnOption = None


class OutlookFixture(TypedDict):
    """From one team's side. `turn` is its column in the grid, from 1, which `round` names."""

    date: str | None
    turn: int
    round: str | None
    opponent: str
    venue: Literal["home", "away", "neutral"]
    win: float
    draw: float
    loss: float
    expected_points: float
    goals_for: float
    goals_against: float
    clean_sheet: float | None
    difficulty: float


class OutlookTeam(TypedDict):
    """Sums over the `fixtures`, but for `difficulty`, which is their mean."""

    team: str
    code: str
    matches: int
    expected_points: float
    goals_for: float
    goals_against: float
    clean_sheets: float | None
    difficulty: float | None
    fixtures: list[OutlookFixture]


@dataclass(frozen=True, kw_only=True, eq=False)
class Outlook(Result):
    """`rounds` is None if the files name none. `teams` has the most expected points first."""

    competition: str
    season: str
    rounds: list[str] | None
    win_points: int
    draw_points: int
    teams: list[OutlookTeam]
    model: ModelUsed

    def rows(self) -> list[dict[str, Cell]]:
        def in_words(fixtures: list[OutlookFixture]) -> str:
            return "; ".join(f"{each['opponent']} ({each['venue']})" for each in fixtures)

        # "Round 29" is round_29. A round's own name must not take another column's.
        keys = [
            re.sub(r"^(?!round_|match_)", "round_", title.lower().replace(" ", "_"))
            for title in self.round_titles()
        ]
        if len(set(keys)) < len(keys):
            keys = [f"{key}_{turn}" for turn, key in enumerate(keys, 1)]
        return [
            flat(team)
            | {"fixtures": in_words(team["fixtures"])}
            | dict(zip(keys, map(in_words, self.by_round(team)), strict=True))
            for team in self.teams
        ]

    def _first_rows(self, count: int) -> FirstRows:
        """Without the rounds' columns, which repeat the fixtures."""
        rows, rounds = self.rows(), len(self.round_titles())
        return [dict(list(row.items())[:-rounds]) for row in rows[:count]], len(rows)

    def round_titles(self) -> list[str]:
        """Of the grid's columns. A round's number is enough, unless two share it."""
        if self.rounds is None:
            return [f"Match {at + 1}" for at in range(max(team["matches"] for team in self.teams))]
        numbers = list(map(round_number, self.rounds))
        if None in numbers or len(set(numbers)) < len(numbers):
            return self.rounds
        return [f"Round {number}" for number in numbers]

    def by_round(self, team: OutlookTeam) -> list[list[OutlookFixture]]:
        """The team's fixtures in each of the grid's columns."""
        turns = range(1, len(self.round_titles()) + 1)
        return [[each for each in team["fixtures"] if each["turn"] == turn] for turn in turns]


@public(OutlookRequest)
def outlook(request: OutlookRequest) -> Outlook:
    """Each team's next league matches: the files' fixtures, or the matches from `before` on."""
    require_between(option("next"), request.next, 1, _MOST_ROUNDS)
    if request.next != int(request.next):
        raise UsageError(f"{option('next')} takes a whole number, not {request.next}.")
    data = read_season(request.source, request, request, request, request.model)
    before, count = optional_day("before", request.before), int(request.next)
    league = _league(data, request, before)
    # Play-offs bring no points, and who is in them would give away the results after `before`.
    season = league.season.matches[~is_play_off(league.season.matches)]
    season = without_withdrawn(season, request.withdrawn, data.notes)
    coming, members = next_matches(season, before, count), np.unique(season.sides)
    if len(members) > MAX_TABLE:
        raise FootyError(f"A league can have {MAX_TABLE} teams, and this has {len(members):,}.")
    ratings = SeasonRatings(data, league, request, request, request, request.model)
    names = [season.teams[team] for team in members]
    rated = ratings.of_teams(before, names)
    rated.model.ratings.require_comparable(rated.entrants.teams)
    sides = np.searchsorted(members, coming.matches.sides)
    own: list[list[OutlookFixture]] = [[] for _ in members]
    for team, fixture in zip(sides.T.ravel(), _fixtures(rated, league, coming, sides), strict=True):
        if fixture["turn"] <= count:
            own[team].append(fixture)
    return Outlook(
        competition=league.name,
        season=league.season.name,
        rounds=coming.rounds,
        win_points=league.content.win_points,
        draw_points=league.content.draw_points,
        teams=_team_rows(rated, team_codes(names, season.countries), own),
        model=rated.entrants.used_with(rated.model),
        notes=data.notes + rated.notes + note_on_labels(league.season) + coming.notes,
    )


def _league(data: MatchData, request: OutlookRequest, before: np.datetime64 | None) -> LeagueFormat:
    """With no meetings but those in the files, a league's format need not be known."""
    options = LeagueOptions(
        competition=request.competition,
        rules=request.rules,
        meetings=0,
        win_points=request.win_points,
        draw_points=request.draw_points,
    )
    league, _ = league_rules(data, options, before)
    if league.rules == "custom":
        raise UsageError(f"Tie-breaks in {option('rules')} have no effect on an outlook.")
    return league


def _rates(rated: RatedTeams, sides: Ints, at_home: Bools, is_adjusted: Bools) -> GoalRates:
    """What-ifs apply to the sides that `is_adjusted` (2, n) marks."""
    rates = rated.model.ratings.rates(rated.entrants.teams[sides], at_home, rated.league)
    return rates.times(rated.entrants.what_ifs(sides, is_adjusted))


def _fixtures(
    rated: RatedTeams, league: LeagueFormat, coming: NextMatches, sides: Ints
) -> list[OutlookFixture]:
    """Two rows for each match: the home side's, and then the away side's."""
    neutral, points = coming.matches.neutral, league.content
    rates = _rates(rated, sides, ~neutral, np.ones(sides.shape, bool))
    chances, goals = rates.result_chances(), rates.expected_goals()
    wins, draws = chances[::2], chances[[1, 1]]
    nothing = np.full(sides.shape, None)
    columns = {
        "date": np.where(np.isnat(coming.matches.dates), nothing, coming.matches.dates.astype(str)),
        "turn": coming.turns + 1,
        "round": np.array(coming.rounds, object)[coming.turns] if coming.rounds else nothing,
        "opponent": np.array(rated.entrants.names, object)[sides[::-1]],
        "venue": np.where(neutral, "neutral", [["home"], ["away"]]),
        "win": wins,
        "draw": draws,
        "loss": wins[::-1],
        "expected_points": points.win_points * wins + points.draw_points * draws,
        "goals_for": goals,
        "goals_against": goals[::-1],
        "clean_sheet": _clean_sheets(rates) if rates.family.has_scores else nothing,
        "difficulty": _difficulties(rated, sides, neutral),
    }
    return rows_of(OutlookFixture, **{name: both.T.ravel() for name, both in columns.items()})


def _clean_sheets(rates: GoalRates) -> Floats:
    chances = np.empty(rates.rates.shape)
    for batch, grid in rates.grids():
        chances[:, batch] = grid.away_goals.chances[0], grid.home_goals.chances[0]
    return chances


def _difficulties(rated: RatedTeams, sides: Ints, neutral: Bools) -> Floats:
    """How often in 100 the opponent beats the league's other teams there, a draw counting half.

    So it is the same for whoever plays it, and only the opponent's what-ifs change it. (2, n).
    """
    size, found = len(rated.entrants.teams), np.empty(sides.shape)
    pairs = np.array(np.nonzero(~np.eye(size, dtype=bool)))
    for is_neutral in np.unique(neutral):
        rows, at_home = neutral == is_neutral, np.full(pairs.shape[1], not is_neutral)
        for opponent in (0, 1):
            is_opponent = np.arange(2)[:, None] == opponent
            chances = _rates(rated, pairs, at_home, is_opponent).result_chances()
            shares = chances[2 * opponent] + chances[1] / 2
            means = np.bincount(pairs[opponent], shares) / (size - 1)
            found[1 - opponent, rows] = 100 * means[sides[opponent, rows]]
    return found


def _team_rows(
    rated: RatedTeams, codes: dict[str, str], fixtures: list[list[OutlookFixture]]
) -> list[OutlookTeam]:
    names, has_scores = rated.entrants.names, rated.model.ratings.family.has_scores
    teams = [
        OutlookTeam(
            team=name,
            code=code,
            matches=len(own),
            expected_points=sum((each["expected_points"] for each in own), 0.0),
            goals_for=sum((each["goals_for"] for each in own), 0.0),
            goals_against=sum((each["goals_against"] for each in own), 0.0),
            clean_sheets=sum((each["clean_sheet"] or 0 for each in own), 0.0)
            if has_scores
            else None,
            difficulty=sum(each["difficulty"] for each in own) / len(own) if own else None,
            fixtures=own,
        )
        for name, code, own in zip(names, codes.values(), fixtures, strict=True)
    ]
    return sorted(teams, key=lambda team: (-team["expected_points"], team["team"]))
