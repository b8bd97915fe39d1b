"""What is at stake in a season or a cup: suppositions, the biggest matches, and past chances."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

import numpy as np

from footy.api.stakes import CompetitionForecast, MatchImportance, PastChances
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import one_line, percent, round_title

_MOST_MATCHES = 12
_MOST_DATES = 6
_MOST_TEAMS = 7
_WORTH_FOLLOWING = 0.05


class Race(NamedTuple):
    """For one outcome, the chances on each of `dates` of the teams that were most in it."""

    outcome: str
    dates: list[str]
    chances: dict[str, list[float]]


def races(report: CompetitionForecast, outcomes: Mapping[str, str]) -> list[Race]:
    rows = report.timeline or []
    dates, found = list(dict.fromkeys(row["date"] for row in rows)), []
    for outcome in outcomes:
        chances: dict[str, list[float]] = {}
        for row in rows:
            chances.setdefault(row["team"], []).append(_chance(row, outcome))
        # Those whose chance was most in doubt, and then in order of where it stands now.
        doubt = {
            team: np.sqrt(np.multiply(own, np.subtract(1, own))).mean() + np.ptp(own)
            for team, own in chances.items()
        }
        teams = sorted(chances, key=doubt.__getitem__, reverse=True)[:_MOST_TEAMS]
        teams = [team for team in teams if max(chances[team]) >= _WORTH_FOLLOWING]
        teams.sort(key=lambda team: -chances[team][-1])
        if teams:
            found.append(Race(outcome, dates, {team: chances[team] for team in teams}))
    return found


def _chance(row: PastChances, outcome: str) -> float:
    zones = cast(Mapping[str, Mapping[str, float]], row).get("zones", {})
    return zones[outcome] if outcome in zones else cast(Mapping[str, float], row)[outcome]


def timeline_view(report: CompetitionForecast, titles: Mapping[str, str]) -> Iterator[Block]:
    for race in races(report, titles):
        shown = np.unique(np.linspace(0, len(race.dates) - 1, _MOST_DATES).round().astype(int))
        dates = (race.dates[at].replace("-", "\n", 1) for at in shown)
        rows = [[team, *(percent(own[at]) for at in shown)] for team, own in race.chances.items()]
        yield Heading(f"{one_line(titles[race.outcome])}: how the chances moved")
        yield Table([Column("Team"), *figures(*dates)], rows)


def importance_view(report: CompetitionForecast, titles: Mapping[str, str]) -> Iterator[Block]:
    if report.importance is None:
        return
    if not report.importance:
        yield Note("No match that is known to be coming swings any outcome.")
        return
    by_match: dict[tuple[str, str, str | None], dict[str, MatchImportance]] = {}
    for row in report.importance:
        by_match.setdefault((row["home"], row["away"], row["date"]), {}).setdefault(
            row["team"], row
        )
    rows = []
    for (home, away, date), teams in list(by_match.items())[:_MOST_MATCHES]:
        for label, row in zip((f"{home} v {away}", date or ""), teams.values(), strict=False):
            chances = (row["if_home_win"], row["if_draw"], row["if_away_win"])
            stake = f"{row['team']}: {one_line(titles[row['outcome']]).lower()}"
            rows.append([label, stake, *map(percent, chances)])
        if date and len(teams) == 1:
            rows.append([date, "", "", "", ""])
    yield Heading("The matches that matter most")
    columns = [Column("Match"), Column("At stake"), *figures("Home\nwin", "Draw", "Away\nwin")]
    yield Table(columns, rows, keys=2, is_compact=True)


def pairings_note(report: CompetitionForecast) -> Iterator[Note]:
    if report.supposed:
        yield Note(f"Supposing: {'; '.join(report.supposed)}.")
    if report.played and report.pairings:
        name, ties = list(report.pairings.items())[-1]
        yield Note(f"{one_line(round_title(name))}: {'; '.join(' v '.join(tie) for tie in ties)}.")
