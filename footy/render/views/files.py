"""What files hold, and which were downloaded."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from footy.api.check import Check
from footy.render.blocks import Block, Column, Facts, Heading, Note, Table, figures
from footy.wording import counted, listed, option

if TYPE_CHECKING:  # it would import httpx, which `check` does without
    from footy.api.fetch import Fetched

_LAYOUTS_SHOWN = 3
_GROUPS_SHOWN = 10
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first", None: "unambiguous"}


def check_view(report: Check) -> Iterator[Block]:
    yield Facts(list(_contents(report)))
    if report.misspellings:
        first = report.misspellings[0]
        yield Note(
            "They are kept apart. To join two, add "
            f"{option('alias', {first['name']: first['resembles']})}."
        )
    layouts: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for file in report.files:
        roles = list(file["columns"].items())
        if "date" in file["columns"]:
            roles.append(("date order", _ORDERS[file["date_order"]]))
        layouts.setdefault(tuple(roles), []).append(file["name"])
    for layout, names in sorted(layouts.items(), key=lambda item: -len(item[1]))[:_LAYOUTS_SHOWN]:
        yield Heading(f"Columns of {listed(names, 1)}")
        yield Facts(layout)
    if len(layouts) > _LAYOUTS_SHOWN:
        yield Note(
            f"{option('format', 'json')} lists the other "
            f"{counted(len(layouts) - _LAYOUTS_SHOWN, 'layout')}."
        )


def _contents(report: Check) -> Iterator[tuple[str, str]]:
    yield "Played", f"{counted(report.played, 'match')} among {counted(report.teams, 'team')}"
    more_teams = report.listed_teams - report.teams
    yield (
        "Unplayed",
        counted(report.unplayed, "fixture")
        + (f", with {counted(more_teams, 'more team')}" if more_teams else ""),
    )
    dates = f"{report.first_date} to {report.last_date}" if report.first_date else "none"
    yield (
        "Dates",
        f"{dates}; {report.undated:,} undated" if report.first_date and report.undated else dates,
    )
    yield "Goals", f"{report.home_goals:,} home, {report.away_goals:,} away"
    if report.neutral:
        yield "Neutral", counted(report.neutral, "match")
    if report.measures:
        yield (
            "Also has",
            ", ".join(
                f"{kind.replace('_', ' ')} ({count:,})" for kind, count in report.measures.items()
            ),
        )
    yield "Skipped", counted(report.skipped, "row")
    yield from (("", row) for file in report.files for row in file["skipped_rows"])
    yield "Duplicates", counted(report.duplicates, "row")
    if len(report.groups) == 1:
        yield "Groups", "all teams are connected"
    elif report.groups:
        yield "Groups", f"{len(report.groups):,}, unconnected"
        for group in report.groups[:_GROUPS_SHOWN]:
            yield "", f"{counted(len(group), 'team')}: {listed(group, 3)}"
    if report.misspellings:
        yield (
            "Misspelt?",
            listed((f"{row['name']} (like {row['resembles']})" for row in report.misspellings), 20),
        )


def fetched_view(report: "Fetched") -> Iterator[Block]:
    counts = {"Results": report.results} | (
        {"Fixtures": report.fixtures} if any(report.fixtures) else {}
    )
    rows = [
        (file, *(f"{count:,}" for count in own))
        for file, *own in zip(report.files, *counts.values(), strict=True)
    ]
    yield Table([Column("File"), *figures(*counts)], rows)
    yield Note(f"Data: {report.credit}.")
