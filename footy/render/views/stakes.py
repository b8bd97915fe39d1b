"""What is at stake in a season or a cup: suppositions, the biggest matches, and past chances."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

import numpy as np

from footy.api.simulation.forecast import CompetitionForecast
from footy.api.simulation.importance import MatchImportance
from footy.api.simulation.situation import left_to_chance
from footy.api.simulation.timeline import PastChances
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import one_line, percent, round_title

_MOST_MATCHES = 12
_MOST_DATES = 6
_MOST_TEAMS = 7
_WORTH_FOLLOWING = 0.05


class Race(NamedTuple):
    """For one outcome, the chances on each of `dates` of the teams that were most in it.

    `styles` number the teams' colours.
    """

    outcome: str
    dates: list[str]
    chances: dict[str, list[float]]
    styles: dict[str, int]


def races(forecast: CompetitionForecast, outcomes: Mapping[str, str]) -> list[Race]:
    """For the first two outcomes, and for relegation."""
    rows, found = forecast.timeline or [], list[Race]()
    dates = list(dict.fromkeys(row["date"] for row in rows))
    for outcome in (name for at, name in enumerate(outcomes) if at < 2 or name == "relegation"):
        chances: dict[str, list[float]] = {}
        for row in rows:
            chances.setdefault(row["team"], []).append(past_chance(row, outcome))
        teams = sorted(chances, key=lambda team: -_interest(chances[team]))[:_MOST_TEAMS]
        teams = [team for team in teams if max(chances[team]) >= _WORTH_FOLLOWING]
        teams.sort(key=lambda team: -chances[team][-1])
        if teams:
            shown = {team: chances[team] for team in teams}
            found.append(Race(outcome, dates, shown, _styles(teams, found)))
    return found


def _styles(teams: list[str], earlier: list[Race]) -> dict[str, int]:
    """A team keeps its colour from the nearest chart that has it, unless a nearer one took that."""
    styles: dict[str, int] = {}
    for race in reversed(earlier):
        for team, style in race.styles.items():
            if team in teams and style not in styles.values():
                styles.setdefault(team, style)
    free = (style for style in range(_MOST_TEAMS) if style not in styles.values())
    return {team: styles[team] if team in styles else next(free) for team in teams}


def _interest(chances: list[float]) -> float:
    """How far a chance has moved, and how high it stands."""
    return max(chances) - min(chances) + chances[-1]


def past_chance(row: PastChances, outcome: str) -> float:
    zones = cast(Mapping[str, Mapping[str, float]], row).get("zones", {})
    return zones[outcome] if outcome in zones else cast(Mapping[str, float], row)[outcome]


def timeline_view(forecast: CompetitionForecast, titles: Mapping[str, str]) -> Iterator[Block]:
    for race in races(forecast, titles):
        shown = np.unique(np.linspace(0, len(race.dates) - 1, _MOST_DATES).round().astype(int))
        dates = (race.dates[at].replace("-", "\n", 1) for at in shown)
        rows = [[team, *(percent(own[at]) for at in shown)] for team, own in race.chances.items()]
        yield Heading(f"{one_line(titles[race.outcome])}: how the chances moved")
        yield Table([Column("Team"), *figures(*dates)], rows)


def importance_view(forecast: CompetitionForecast, titles: Mapping[str, str]) -> Iterator[Block]:
    if forecast.importance is None:
        return
    if not forecast.importance:
        yield Note("No match that is known to be coming swings any outcome.")
        return
    by_match: dict[tuple[str, str, str | None], dict[str, MatchImportance]] = {}
    for row in forecast.importance:
        by_match.setdefault((row["home"], row["away"], row["date"]), {}).setdefault(
            row["team"], row
        )
    rows = []
    for (home, away, date), teams in list(by_match.items())[:_MOST_MATCHES]:
        labels = {home: home, away: f"v {away}"}
        labels |= {team: f"(for {team})" for team in list(teams)[:1] if team not in labels}
        for team, label in labels.items():
            day = date if date and team == home else ""
            rows.append([day, label, *_stake(teams.get(team), titles)])
    columns = [Column("Date"), Column("Match"), Column("At stake")]
    columns += figures("Home\nwin", "Draw", "Away\nwin")
    first = 0 if any(row[0] for row in rows) else 1
    yield Heading("The matches that matter most")
    yield Table(columns[first:], [row[first:] for row in rows], keys=3 - first)


def _stake(row: MatchImportance | None, titles: Mapping[str, str]) -> list[str]:
    if row is None:
        return [""] * 4
    chances = (row["if_home_win"], row["if_draw"], row["if_away_win"])
    return [one_line(titles[row["outcome"]]), *map(percent, chances)]


def overdue_note(forecast: CompetitionForecast) -> Iterator[Note]:
    """It stands under the title, as the rest may mislead without it."""
    if forecast.overdue:
        yield Note(f"{left_to_chance(len(forecast.overdue))}.")


def pairings_note(forecast: CompetitionForecast) -> Iterator[Note]:
    if forecast.supposed:
        yield Note(f"Supposing: {'; '.join(forecast.supposed)}.")
    for name, ties in forecast.next_ties.items() if forecast.played else ():
        yield Note(f"{one_line(round_title(name))}: {'; '.join(' v '.join(tie) for tie in ties)}.")
