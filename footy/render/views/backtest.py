"""How good the forecasts were."""

from collections.abc import Iterator, Mapping

from footy.api.backtest import Backtest, PartScores
from footy.evaluation.accuracy import Comparison, Interval, Scores
from footy.evaluation.betting import Bets
from footy.render.blocks import Block, Column, Heading, Note, Table, figures
from footy.render.phrases import CAUTION, figure, percent
from footy.wording import counted, option

_RULES = figures("RPS", "Log loss", "Brier")
_NAMES = {"base_rates": "Base rates", "market": "Market", "elo": "Elo"}
_COMPETITIONS_SHOWN = 20


def backtest_view(report: Backtest) -> Iterator[Block]:
    span = f"{report.first_date} to {report.last_date}"
    yield Heading(
        f"{counted(report.matches, 'match')}, {span}, refitted every {report.every}", is_title=True
    )
    yield scores_table(report)
    differences = [[_name(rival), *_differences(rival)] for rival in report.rivals]
    yield Table([Column("footy minus (95%)"), *_RULES], differences)
    yield Note(
        f"Draws: {percent(report.draws['forecast'])} forecast, {percent(report.draws['observed'])} "
        f"seen. Matches with a newcomer: {report.newcomer_matches:,}."
    )
    yield calibration_table(report)
    yield _parts_table("Season", {row["season"]: row for row in report.seasons}, report)
    if len(report.competitions) > 1:
        shown = report.competitions[:_COMPETITIONS_SHOWN]
        yield _parts_table(
            "Competition", {row["competition"] or "(none)": row for row in shown}, report
        )
        if others := len(report.competitions) - len(shown):
            yield Note(
                f"{option('format', 'json')} lists the other {counted(others, 'competition')}.",
                is_quiet=True,
            )
    if blended := report.with_odds:
        yield Note(
            f"Earlier prices have {blended['market_weight']:.0%} of the weight in the "
            f"{counted(blended['matches'], 'match')} with any. No forecast saw its closing odds."
        )
    if report.bets:
        yield _bets_note(report.bets)


def _name(rival: Comparison) -> str:
    return _NAMES.get(rival["name"], rival["name"])


def _cells(scores: Scores) -> list[str]:
    return [f"{value:.4f}" for value in (scores["rps"], scores["log_loss"], scores["brier"])]


def scores_table(report: Backtest) -> Table:
    own = Scores(rps=report.rps, log_loss=report.log_loss, brier=report.brier)
    rows = [[f"footy ({report.family})", f"{report.matches:,}", *_cells(own)]]
    for rival in report.rivals:
        rows.append([_name(rival), f"{rival['matches']:,}", *_cells(rival)])
        if rival["matches"] < report.matches:
            rows.append(["footy on those", f"{rival['matches']:,}", *_cells(rival["model"])])
    return Table([Column("Lower is better"), *figures("Matches"), *_RULES], rows)


def calibration_table(report: Backtest) -> Table:
    bins = [
        (
            f"{row['low']:.0%} to {row['high']:.0%}",
            f"{row['forecasts']:,}",
            percent(row["forecast"]),
            percent(row["observed"]),
        )
        for row in report.calibration
    ]
    return Table([Column("Forecast of"), *figures("Count", "Average", "Came true")], bins)


def _differences(rival: Comparison) -> list[str]:
    def cell(interval: Interval) -> str:
        if interval["high"] is None:
            return f"{interval['mean']:+.4f}"
        return f"{interval['mean']:+.4f} +/-{interval['high'] - interval['mean']:.4f}"

    difference = rival["difference"]
    return [cell(difference["rps"]), cell(difference["log_loss"]), cell(difference["brier"])]


def _parts_table(title: str, parts: Mapping[str, PartScores], report: Backtest) -> Table:
    columns = [Column(title), *figures("Matches"), *_RULES]
    if report.market:
        columns += figures("Market RPS")
    rows = [
        [name, f"{part['matches']:,}", *_cells(part), figure(part["market_rps"], ".4f")]
        for name, part in parts.items()
    ]
    return Table(columns, [row[: len(columns)] for row in rows])


def _bets_note(bets: Bets) -> Note:
    middle, low, high = (
        figure(value, "+.1%") for value in (bets["yield"], bets["yield_low"], bets["yield_high"])
    )
    value = bets["closing_line_value"]
    closing = "" if value is None else f" Closing-line value: {value:+.1%} a bet."
    return Note(
        f"Staking 1 with {bets['book']}, {'at' if bets['is_closing'] else 'before'} the close "
        f"({counted(bets['matches'], 'match')} priced), where the edge was over "
        f"{bets['least_edge']:.0%}: "
        f"{counted(bets['bets'], 'bet')}, "
        f"profit {bets['profit']:+,.1f}, yield {middle} (95%: {low} to {high}).{closing} "
        f"{CAUTION}"
    )
