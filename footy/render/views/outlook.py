"""Each team's next matches: their totals, and a grid of teams by rounds."""

from collections.abc import Iterator
from itertools import zip_longest

from footy.api.outlook import Outlook, OutlookFixture, OutlookTeam
from footy.api.short_names import short_names
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import figure, model_notes
from footy.render.views.season import season_title
from footy.wording import counted

DIFFICULTY = "Difficulty: the % of such matches that an average team loses, a draw being half."


def outlook_title(outlook: Outlook) -> str:
    count, noun = len(outlook.round_titles()), "round" if outlook.rounds else "match"
    title = f"{season_title(outlook.competition, outlook.season)}: next "
    title += counted(count, noun) if count > 1 else noun
    days = sorted(
        day for team in outlook.teams for each in team["fixtures"] if (day := each["date"])
    )
    return f"{title}, {' to '.join(dict.fromkeys((days[0], days[-1])))}" if days else title


def venue(fixture: OutlookFixture) -> str:
    return fixture["venue"][0].upper()


def outlook_view(outlook: Outlook) -> Iterator[Block]:
    yield Heading(outlook_title(outlook), is_title=True)
    yield _totals(outlook)
    yield Heading("Opponent, home or away, and difficulty")
    yield _grid(outlook)
    yield Note(DIFFICULTY)
    counts = {len(own) for team in outlook.teams for own in outlook.by_round(team)}
    if 0 in counts:
        yield Note("A dash is no match to come.")
    if max(counts) > 1:
        yield Note("A + is another match in the same round.")
    if (outlook.win_points, outlook.draw_points) != (3, 1):
        yield Note(
            f"{counted(outlook.win_points, 'point')} a win and {outlook.draw_points} a draw."
        )
    if outlook.teams[0]["clean_sheets"] is None:
        yield Note("No goals or clean sheets: this family models only the margin.")
    yield from model_notes(outlook.model)


def _goals(team: OutlookTeam) -> dict[str, str]:
    """By their titles. As in a forecast, a family of margins shows only the difference."""
    if team["clean_sheets"] is None:
        return {"Goal\ndifference": figure(team["goals_for"] - team["goals_against"], "+.1f")}
    return {
        "Goals\nfor": figure(team["goals_for"], ".1f"),
        "Goals\nagainst": figure(team["goals_against"], ".1f"),
        "Clean\nsheets": figure(team["clean_sheets"], ".1f"),
    }


def _totals(outlook: Outlook) -> Table:
    rows = [
        [
            team["team"],
            team["code"],
            team["matches"],
            figure(team["expected_points"], ".1f"),
            *_goals(team).values(),
            figure(team["difficulty"], ".0f"),
        ]
        for team in outlook.teams
    ]
    titles = ("P", "Expected\npoints", *_goals(outlook.teams[0]), "Difficulty")
    return Table([Column("Team"), Column("Code"), *figures(*titles)], rows)


def _grid(outlook: Outlook) -> Table:
    codes = {team["team"]: team["code"] for team in outlook.teams}

    def cell(fixture: OutlookFixture) -> str:
        return f"{codes[fixture['opponent']]} {venue(fixture)} {fixture['difficulty']:2.0f}"

    rows = []
    for name, team in zip(short_names(list(codes)).values(), outlook.teams, strict=True):
        cells = [list(map(cell, own)) or ["-"] for own in outlook.by_round(team)]
        first, *more = zip_longest(*cells, fillvalue="")
        rows.append([name, *first])
        rows += [["", *(f"+{text}" if text else "" for text in row)] for row in more]
    return Table([Column("Team"), *figures(*outlook.round_titles())], rows)
