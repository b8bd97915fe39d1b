"""The parameter-recovery study."""

from collections.abc import Iterator

from footy.api.recover import Recovery
from footy.render.blocks import Block, Heading, Note, Table, figures
from footy.render.phrases import figure, percent


def recovery_view(report: Recovery) -> Iterator[Block]:
    teams = f"{report.teams} drifting teams" if report.drift else f"{report.teams} teams"
    yield Heading(
        f"Recovering log(attack / defence) for {teams}, "
        f"{'textbook' if report.plain else 'default'} fit",
        is_title=True,
    )
    rows = [
        (
            f"{row['matches']:,}",
            row["runs"],
            row["failed"],
            figure(row["bias"], "+.3f"),
            figure(row["error"], ".3f"),
            percent(row["coverage"]),
        )
        for row in report.sizes
    ]
    yield Table(figures("Matches", "Runs", "Failed", "Bias", "Error", "Coverage"), rows)
    yield Note(
        "Bias is above 0 if teams are spread too wide. Error is the root mean square. Coverage is "
        "how often the 95% interval held the truth. A run fails if a team has no estimate.",
        is_quiet=True,
    )
