"""Fair odds, and the value in a bookmaker's prices."""

from collections.abc import Iterator
from itertools import groupby

from footy.api.markets import MarketRow, Markets
from footy.probability.markets import Bet
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import CAUTION, figure, fixture_name, match_title, model_notes, percent
from footy.wording import option

_LINES_SHOWN = {"total": 7, "handicap": 7, "home_total": 2, "away_total": 2}
_SCORES_SHOWN = 6
_FIXTURE_BETS = {
    "Home": Bet("result", "home"),
    "Draw": Bet("result", "draw"),
    "Away": Bet("result", "away"),
    "Over\n2.5": Bet("total", "over", 2.5),
    "Both\nscore": Bet("both_to_score", "yes"),
}


def markets_view(report: Markets) -> Iterator[Block]:
    rows = report.markets
    yield from (
        _one_match(report, rows) if report.fixtures.dates is None else _fixtures(report, rows)
    )
    if offered := [row for row in rows if row.get("price")]:
        yield from _value(report, offered)
    yield from model_notes(report.model)


def _name(market: str) -> str:
    return market.replace("_", " ").capitalize()


def _selection(row: MarketRow) -> str:
    selection = row["selection"].replace("_", " ")
    if row["line"] is None:
        return selection
    return (
        f"{selection} {row['line']:+g}"
        if row["market"] == "handicap"
        else f"{selection} {row['line']:g}"
    )


def _cells(row: MarketRow) -> list[str]:
    odds = row["fair_odds"]
    return [
        _selection(row),
        percent(row["probability"]),
        figure(odds, ".3f" if odds and odds < 100 else ",.0f"),
    ]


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
    lines = []
    for market, own in groupby(rows, lambda row: row["market"]):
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
    yield Note("Odds are fair odds. Chances leave out stakes that are returned.", is_quiet=True)


def _fixtures(report: Markets, rows: list[MarketRow]) -> Iterator[Block]:
    shown = {
        title: report.bets.index(bet) for title, bet in _FIXTURE_BETS.items() if bet in report.bets
    }
    lines = []
    for at, (home, away) in enumerate(report.fixtures.names):
        odds = (rows[at * len(report.bets) + bet]["fair_odds"] for bet in shown.values())
        lines.append(
            [fixture_name(home, away, bool(report.fixtures.neutral[at])), *map(figure, odds)]
        )
    yield Table([Column("Match"), *figures(*shown)], lines)
    yield Note(f"Fair odds. {option('format', 'csv')} gives every market.", is_quiet=True)


def _value(report: Markets, rows: list[MarketRow]) -> Iterator[Block]:
    is_file = report.fixtures.dates is not None
    if is_file:
        rows = [row for row in rows if (row["edge"] or 0) > 0]
    if not rows:
        yield Note("None of the file's prices has an edge.")
        return
    yield Heading("Prices with an edge" if is_file else "Against the bookmaker")
    lines = [
        (
            f"{row['home']} v {row['away']}: {_selection(row)}"
            if is_file
            else f"{_name(row['market'])}: {_selection(row)}",
            figure(row["price"]),
            percent(row["market_probability"]),
            percent(row["probability"]),
            figure(row["edge"], "+.1%"),
            figure(row["stake"]),
        )
        for row in rows
    ]
    yield Table([Column("Bet"), *figures("Price", "Market", "footy", "Edge", "Stake")], lines)
    yield Note(
        f"Market is without its margin. Stakes are {report.kelly:g} Kelly on a bank of "
        f"{report.bank:,g}, each as if it were the only bet. {CAUTION}"
    )
