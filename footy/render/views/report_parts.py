"""The parts that a league's page and a cup's have in common."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from footy.api.backtest import Backtest
from footy.api.model import BUNDLED_MODELS
from footy.api.report import Report
from footy.render.blocks import Column, Facts, Heading, Note, Table, figures
from footy.render.page_blocks import Chance, Figure, Grid, LineChart, PageBlock, Section
from footy.render.phrases import day_and_month, model_notes, rating
from footy.render.views.backtest import calibration_table, scores_table
from footy.render.views.stakes import races
from footy.wording import counted

_ENOUGH_TESTED = 100
_FIXTURE_ROWS = 2_400  # over all the teams, to keep the page small
_RPS = "RPS, the ranked probability score, is 0 for a perfect forecast."


def long_date(day: str) -> str:
    when = date.fromisoformat(day)
    return f"{when.day} {when:%B %Y}"


def short_date(day: str | None) -> str:
    return "-" if day is None else day_and_month(date.fromisoformat(day))


def rating_cell(report: Report, team: str) -> Figure:
    value = report.ratings[team]
    return Figure("new" if value is None else rating(value), value)


def timeline_section(report: Report, titles: Mapping[str, str]) -> Iterator[PageBlock]:
    charts = [
        [LineChart(titles[race.outcome], race.dates, race.chances, styles=race.styles)]
        for race in races(report.forecast, titles)
        if len(race.dates) > 1
    ]
    if charts:
        about = "Each day's forecast uses the results before it."
        if not report.past_ratings:
            about = "Each day's forecast uses the results before it, and today's ratings."
        yield Section("Trends", "How the chances have moved", about)
        yield Grid(charts)


def fixtures_by_team(report: Report) -> dict[str, list[PageBlock]]:
    rows: dict[str, list[Sequence[object]]] = {team: [] for team in report.ratings}
    for match in report.coming:
        chances = [Chance(match["home_win"]), Chance(match["draw"]), Chance(match["away_win"])]
        for team, other, venue, own in (
            (match["home"], match["away"], "H", chances),
            (match["away"], match["home"], "A", chances[::-1]),
        ):
            opponent = f"{other} ({'N' if match['neutral'] else venue})"
            rows[team].append([short_date(match["date"]), opponent, *own])
    most, found = max(_FIXTURE_ROWS // len(rows), 3), {}
    first = 0 if any(match["date"] for match in report.coming) else 1
    columns = [*figures("Date"), Column("Opponent"), *figures("Win", "Draw", "Loss")][first:]
    for team, own_rows in rows.items():
        blocks: list[PageBlock] = [Heading("Matches to play")]
        if own_rows:
            shown = [row[first:] for row in own_rows[:most]]
            blocks.append(Table(columns, shown, keys=2 - first, is_compact=True))
        if len(own_rows) > most or not own_rows:
            blocks.append(
                Note(f"And {len(own_rows) - most} more." if own_rows else "None is known.")
            )
        found[team] = blocks
    return found


def accuracy_section(report: Report) -> Iterator[PageBlock]:
    yield Section("Accuracy", "How good are these forecasts?")
    if isinstance(tested := report.tested, Backtest):
        yield Note(
            f"The same method forecast {counted(tested.matches, 'past match')} in this data, from "
            f"{long_date(str(tested.first_date))} to {long_date(str(tested.last_date))}, knowing "
            f"only the results before each week. {_RPS} Base rates know nothing of the teams."
            + " The market is the bookmakers' odds." * bool(tested.market)
            + " These are too few matches to tell much." * (tested.matches < _ENOUGH_TESTED)
        )
        tables = (scores_table(tested), calibration_table(tested))
        yield Grid([[table._replace(is_compact=True)] for table in tables])
    elif tested:
        yield Note(
            f"On the {counted(tested['matches'], 'match')} played since the ratings were made, the "
            f"RPS is {tested['rps']:.4f}, against {tested['equal_chances_rps']:.4f} for calling "
            f"every result equally likely. {_RPS}"
        )
    else:
        yield Note(
            "This data has too few results that the ratings had not seen, so no score is given."
        )
    yield from _sources(report)


def _sources(report: Report) -> Iterator[PageBlock]:
    model = report.forecast.model
    last, kind = model["last_date"], BUNDLED_MODELS.get(model["name"])
    origin = f"footy's {kind} ratings, from" if kind else "Fitted on"
    settings = "; ".join(
        f"{name.replace('_', ' ')}: {value}" for name, value in report.settings.items()
    )
    yield Heading("Data and settings")
    yield Facts(
        [
            ("Data", report.credit or "Results supplied by the author of this page"),
            (
                "Ratings",
                f"{origin} matches to {long_date(last)}" if last else f"{origin} undated matches",
            ),
            ("Model", model["family"]),
            ("Settings", settings or "footy's defaults"),
        ]
    )
    yield from map(Note, report.caveats)
    yield from (note for note in model_notes(model) if isinstance(note, Note) and not note.is_quiet)
