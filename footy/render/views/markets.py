"""Fair odds, and the value in a bookmaker's prices."""

from collections.abc import Iterator
from itertools import groupby

from footy.api.markets import MarketRow, Markets
from footy.probability.markets import COMBINATION, Bet
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import CAUTION, figure, match_title, percent
from footy.render.views.blend import source_notes
from footy.render.views.fixtures import fixture_tables
from footy.render.views.in_play import state_of_play
from footy.wording import option

_LINES_SHOWN = {"total": 7, "handicap": 7, "home_total": 2, "away_total": 2}
_SCORES_SHOWN = 6
_LONGEST_SHOWN = 1_000_000
_NAMES = {"half_time_result": "Half-time", "half_time_full_time": "Half/full-time"}
_FIXTURE_BETS = {
    "Home": Bet("result", "home"),
    "Draw": Bet("result", "draw"),
    "Away": Bet("result", "away"),
    "Over\n2.5": Bet("total", "over", 2.5),
    "Both\nscore": Bet("both_to_score", "yes"),
}


def markets_view(report: Markets) -> Iterator[Block]:
    fixtures = report.fixtures
    if fixtures.dates is None:
        rows = report.markets
        yield from _one_match(report, rows)
        yield from _against_bookmaker(report, [row for row in rows if row.get("price")])
    else:
        yield from _bets(report)
        yield from _fixtures(report)
    yield from source_notes(report.model, fixtures.blended_from(0))


def _name(market: str) -> str:
    return _NAMES.get(market, market.replace("_", " ").capitalize())


def _selection(row: MarketRow) -> str:
    selection = row["selection"].replace("_", "/" if row["market"] in _NAMES else " ")
    if row["market"] == COMBINATION:
        return selection.replace(":", " ").replace(",", " & ")
    if row["line"] is None:
        return selection
    return (
        f"{selection} {row['line']:+g}"
        if row["market"] == "handicap"
        else f"{selection} {row['line']:g}"
    )


def _cells(row: MarketRow) -> list[str]:
    return [_selection(row), percent(row["probability"]), _odds(row["fair_odds"], 3)]


def _odds(odds: float | None, places: int) -> str:
    if odds is None or odds < 100:
        return figure(odds, f".{places}f")
    return f"{odds:,.0f}" if odds < _LONGEST_SHOWN else f">{_LONGEST_SHOWN:,}"


def _pairs_shown(market: str, rows: list[MarketRow], asked: list[float]) -> list[list[MarketRow]]:
    """The market's selections, two to a line, keeping the most even lines and those asked for."""
    if market == "correct_score":
        rows = sorted(rows, key=lambda row: -(row["probability"] or 0))[:_SCORES_SHOWN]
    if market == "winning_margin":
        half = len(rows) // 2
        return [list(pair) for pair in zip(rows[:half], rows[half:], strict=True)]
    pairs = [rows[at : at + 2] for at in range(0, len(rows), 2)]
    if market not in _LINES_SHOWN:
        return pairs
    even = sorted(pairs, key=lambda pair: abs((pair[0]["probability"] or 0) - 0.5))[
        : _LINES_SHOWN[market]
    ]
    return [pair for pair in pairs if pair in even or pair[0]["line"] in asked]


def _one_match(report: Markets, rows: list[MarketRow]) -> Iterator[Block]:
    match = report.fixtures.heading(0)
    yield Heading(
        match_title(match["home"], match["away"], match["neutral"], report.model), is_title=True
    )
    if live := report.moment.live:
        yield Note(state_of_play(live, is_tie=False))
    lines = []
    simple = [row for row in rows if row["market"] != COMBINATION]
    for market, own in groupby(simple, lambda row: row["market"]):
        for at, (first, *second) in enumerate(_pairs_shown(market, list(own), report.lines)):
            lines.append(
                [
                    "" if at else _name(market),
                    *_cells(first),
                    *(_cells(*second) if second else [""] * 3),
                ]
            )
    half = [Column("Bet"), *figures("Chance", "Odds")]
    yield Table([Column("Market"), *half, *half], lines)
    if combined := [_cells(row) for row in rows if row["market"] == COMBINATION]:
        yield Heading("Combinations")
        yield Table(half, combined)
    yield Note("Odds are fair odds. Chances leave out stakes that are returned.", is_quiet=True)


def _fixtures(report: Markets) -> Iterator[Block]:
    shown = {title: bet for title, bet in _FIXTURE_BETS.items() if bet in report.bets}
    odds = [_odds(row["fair_odds"], 2) for row in report.rows_for(list(shown.values()))]
    columns = {title: odds[at :: len(shown)] for at, title in enumerate(shown)}
    yield from fixture_tables(report.fixtures, columns, "Fair odds")
    yield Note(f"{option('format', 'csv')} gives every market.", is_quiet=True)


def _bets(report: Markets) -> Iterator[Block]:
    if not report.fixtures.prices.best:
        return
    if not (rows := report.staked):
        yield Note("No bets: none of the file's prices gets a stake.")
        return
    yield Heading("Bets, best first")
    columns = [Column("Match"), Column("Bet"), Column("Book"), *figures("Price", "Edge", "Stake")]
    lines = [
        (
            ", ".join(filter(None, [f"{row['home']} v {row['away']}", row["date"], row["league"]])),
            _selection(row),
            row["bookmaker"] or "-",
            _odds(row["price"], 2),
            figure(row["edge"], "+.1%"),
            figure(row["stake"]),
        )
        for row in rows
    ]
    yield Table(columns, lines)
    yield _note_on_stakes(report)


def _against_bookmaker(report: Markets, rows: list[MarketRow]) -> Iterator[Block]:
    if not rows:
        return
    blend = report.fixtures.blended_from(0)
    weight = f", whose prices have {blend['market_weight']:.0%} of the weight" if blend else ""
    yield Heading(f"Against the bookmaker{weight}")
    lines = [
        (
            f"{_name(row['market'])}: {_selection(row)}",
            _odds(row["price"], 2),
            percent(row["model_probability"]),
            percent(row["market_probability"]),
            percent(row["probability"]),
            figure(row["edge"], "+.1%"),
            figure(row["stake"]),
        )
        for row in rows
    ]
    titles = ("Price", "Model", "Market", "Blend", "Edge", "Stake")
    yield Table([Column("Bet"), *figures(*titles)], lines)
    yield _note_on_stakes(report)


def _note_on_stakes(report: Markets) -> Note:
    return Note(
        f"Stakes are {report.kelly:g} Kelly on a bank of {report.bank:,g}, each as if it were the "
        f"only bet. {CAUTION}"
    )
