"""Ratings over time."""

from collections.abc import Iterator

from footy.api.history import History
from footy.render.blocks import Block, Heading, Note, Table, figures
from footy.render.phrases import rating


def history_view(report: History) -> Iterator[Block]:
    teams = list(dict.fromkeys(row["team"] for row in report.history))
    if len(teams) == 1:
        yield Heading(teams[0])
        rows = [
            [
                row["date"],
                *map(rating, (row["attack"], row["defence"], row["ratio"])),
                row["matches"],
            ]
            for row in report.history
        ]
        yield Table(figures("Date", "Attack", "Defence", "Ratio", "Matches"), rows)
    else:
        yield Heading("Attack / defence")
        ratios = {(row["date"], row["team"]): rating(row["ratio"]) for row in report.history}
        dates = dict.fromkeys(row["date"] for row in report.history)
        yield Table(
            figures("Date", *teams),
            [[date, *(ratios.get((date, team), "-") for team in teams)] for date in dates],
        )
    yield Note(
        f"Each rating is from the matches before its date; the last was on {report.last_date}.",
        is_quiet=True,
    )
