"""A ranking."""

from collections.abc import Iterator
from itertools import groupby

from footy.api.rank import RankedLeague, RankedTeam, Ranking
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import is_long_before, model_notes, rating
from footy.wording import counted, listed, option


def _interval(row: RankedTeam | RankedLeague) -> str:
    return f"{rating(row['low'])}-{rating(row['high'])}"


def _teams_table(teams: list[RankedTeam], has_dates: bool) -> Table:
    """Where ratings are of very different ages, the last match says more than their number."""
    rows = [
        (
            team["rank"],
            team["team"],
            *map(rating, (team["attack"], team["defence"], team["ratio"])),
            _interval(team),
            team["last_match"] or "-" if has_dates else f"{team['matches']:,}",
        )
        for team in teams
    ]
    titles = (
        "Attack",
        "Defence",
        "Ratio",
        "95% interval",
        "Last match" if has_dates else "Matches",
    )
    return Table([*figures("#"), Column("Team"), *figures(*titles)], rows, keys=2)


def _leagues_table(leagues: list[RankedLeague]) -> Table:
    rows = [
        (
            row["rank"],
            row["league"],
            rating(row["ratio"]),
            # A league that is its whole group has no other to be compared with.
            _interval(row) if rating(row["low"]) != rating(row["high"]) else "-",
            row["teams"],
            row["last_match"] or "-",
        )
        for row in leagues
    ]
    titles = ("Ratio", "95% interval", "Teams", "Last match")
    return Table([*figures("#"), Column("League"), *figures(*titles)], rows, keys=2)


def _group_heading(group: int) -> Heading:
    return Heading(f"Group {group}, not comparable with the others")


def _leagues_view(leagues: list[RankedLeague]) -> Iterator[Block]:
    for group, rows in groupby(leagues, lambda row: row["group"]):
        if leagues[0]["group"] != leagues[-1]["group"]:
            yield _group_heading(group)
        yield _leagues_table(list(rows))
    yield Note("The ratio is attack / defence, for the league's average team.", is_quiet=True)


def ranking_view(report: Ranking) -> Iterator[Block]:
    if report.leagues is not None:
        yield from _leagues_view(report.leagues)
        yield from model_notes(report.model)
        return
    if report.league:
        yield Heading(report.league, is_title=True)
    last = report.model["last_date"]
    has_dates = any(
        team["country"] and is_long_before(team["last_match"], last) for team in report.teams
    )
    for group, teams in groupby(report.teams, lambda team: team["group"]):
        if report.teams[0]["group"] != report.teams[-1]["group"]:
            yield _group_heading(group)
        yield _teams_table(list(teams), has_dates)
    yield Note(
        "Attack is goals scored and defence is goals conceded; an average team has 1.",
        is_quiet=True,
    )
    if report.hidden:
        yield Note(
            f"Left out: {counted(report.hidden, 'team')} with too little recent evidence. "
            f"{option('all', True)} shows them."
        )
    if report.unrated:
        reasons = (f"{team} ({why})" for team, why in report.unrated.items())
        yield Note(f"No finite estimate: {listed(reasons, 30)}.")
    yield from model_notes(report.model)
