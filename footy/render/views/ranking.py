"""A ranking."""

from collections.abc import Iterator
from itertools import groupby

from footy.api.rank import Ranking
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import model_notes, rating
from footy.wording import counted, listed, option

_COLUMNS = [
    *figures("#"),
    Column("Team"),
    *figures("Attack", "Defence", "Ratio", "95% interval", "Matches"),
]


def ranking_view(report: Ranking) -> Iterator[Block]:
    groups = [list(teams) for _, teams in groupby(report.teams, lambda team: team["group"])]
    for teams in groups:
        if len(groups) > 1:
            yield Heading(f"Group {teams[0]['group']}, not comparable with the others")
        rows = [
            (
                team["rank"],
                team["team"],
                *map(rating, (team["attack"], team["defence"], team["ratio"])),
                f"{rating(team['low'])}-{rating(team['high'])}",
                f"{team['matches']:,}",
            )
            for team in teams
        ]
        yield Table(_COLUMNS, rows, keys=2)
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
