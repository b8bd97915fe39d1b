"""Markets in the terminal."""

from itertools import groupby

from footy.api.betting import Markets
from footy.api.report import Row
from footy.render.match_views import fixture_name, title
from footy.render.terminal import figure, heading, model_lines, percent, say, table

CAUTION = (
    "An edge is only footy's disagreement with the price, and the price is usually nearer the "
    "truth. No profit is promised."
)
_LINES_SHOWN = {"total": 7, "handicap": 7, "home_total": 2, "away_total": 2}
_SCORES_SHOWN = 6


def _name(market: str) -> str:
    return market.replace("_", " ").capitalize()


def _selection(row: Row) -> str:
    line = (
        ""
        if row["line"] is None
        else format(row["line"], " >+g" if row["market"] == "handicap" else "g")
    )
    return f"{row['selection'].replace('_', ' ')} {line}"


def _priced(row: Row) -> list[str]:
    odds = row["fair_odds"]
    return [
        _selection(row),
        percent(row["probability"]),
        figure(odds, ".3f" if odds and odds < 100 else ".3g"),
    ]


def _shown(market: str, rows: list[Row], asked: list[float]) -> list[list[Row]]:
    """The market's selections, two to a line, keeping the most even lines and those asked for."""
    if market == "correct_score":
        rows = sorted(rows, key=lambda row: -row["probability"])[:_SCORES_SHOWN]
    if market == "winning_margin":
        return [
            list(pair) for pair in zip(rows[: len(rows) // 2], rows[len(rows) // 2 :], strict=True)
        ]
    pairs = [rows[at : at + 2] for at in range(0, len(rows), 2)]
    if market not in _LINES_SHOWN:
        return pairs
    even = sorted(pairs, key=lambda pair: abs((pair[0]["probability"] or 0) - 0.5))[
        : _LINES_SHOWN[market]
    ]
    return [pair for pair in pairs if pair in even or pair[0]["line"] in asked]


def show_markets(report: Markets) -> None:
    slate, rows = report.slate, report.markets
    if slate.dates is None:
        heading(
            title(
                slate.names[0, 0],
                slate.names[0, 1],
                bool(slate.neutral[0]),
                report.model is not None,
            )
        )
        say()
        lines = [
            [
                "" if at else _name(market),
                *_priced(pair[0]),
                *(_priced(pair[1]) if pair[1:] else [""] * 3),
            ]
            for market, found in groupby(rows, lambda row: row["market"])
            for at, pair in enumerate(_shown(market, list(found), report.lines))
        ]
        table(["Market", *["Bet", ">Chance", ">Odds"] * 2], lines)
        say("Odds are fair odds. Chances leave out stakes that are returned.", "dim")
    else:
        _show_fixtures(report, rows)
    if offered := [row for row in rows if row.get("price")]:
        _show_value(report, offered)
    model_lines(report.model)


def _show_fixtures(report: Markets, rows: list[Row]) -> None:
    wanted = {
        ("result", "home", None): ">Home",
        ("result", "draw", None): ">Draw",
        ("result", "away", None): ">Away",
        ("total", "over", 2.5): ">Over\n2.5",
        ("both_to_score", "yes", None): ">Both\nscore",
    }
    keys = [(bet.market, bet.selection, bet.line) for bet in report.bets]
    columns = {
        header: rows[keys.index(key) :: len(keys)] for key, header in wanted.items() if key in keys
    }
    table(
        ["Match", *columns],
        [
            [
                fixture_name(home, away, bool(report.slate.neutral[at])),
                *(figure(column[at]["fair_odds"]) for column in columns.values()),
            ]
            for at, (home, away) in enumerate(report.slate.names)
        ],
    )
    say("Fair odds. --format csv gives every market.", "dim")


def _show_value(report: Markets, rows: list[Row]) -> None:
    is_file = report.slate.dates is not None
    say()
    if is_file and not any(row["edge"] > 0 for row in rows):
        say("None of the file's prices has an edge.")
        return
    heading("Prices with an edge" if is_file else "Against the bookmaker")
    table(
        ["Bet", ">Price", ">Market", ">footy", ">Edge", ">Stake"],
        [
            [
                f"{row['home']} v {row['away']}: {_selection(row)}"
                if is_file
                else f"{_name(row['market'])}: {_selection(row)}",
                figure(row["price"]),
                percent(row["market_probability"]),
                percent(row["probability"]),
                f"{row['edge']:+.1%}",
                figure(row["stake"]),
            ]
            for row in rows
            if row["edge"] > 0 or not is_file
        ],
    )
    say(
        f"Market is without its margin. Stakes are {report.kelly:g} Kelly on a bank of "
        f"{report.bank:,g}, each as if it were the only bet. {CAUTION}"
    )
